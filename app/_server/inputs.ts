import { z } from 'zod'
import { MOST_SAMPLE_BYTES } from '@/lib/model/sample'
import { ENVIRONMENTS } from '@/lib/model/schema/environment'

export const ofSource = z.object({ id: z.uuid() })
export const ofDraft = ofSource.extend({ text: z.string() })
export const ofDraftSync = ofDraft.extend({ sync: z.string() })
export const environmentName = z.enum(ENVIRONMENTS)
export const pageNumber = z.coerce.number().int().min(1).max(1e9).catch(1)
export const callId = z.string().regex(/^calls\.\d+(\.(calls|steps)\.\d+)*$/)

const label = z
  .string()
  .max(255)
  .regex(/^\P{Cc}*$/u)
export const sampleFile = z
  .object({ fileName: label, contentType: label, base64: z.string().max(Math.ceil(MOST_SAMPLE_BYTES / 3) * 4) })
  .transform(({ base64, ...file }) => ({ ...file, bytes: Buffer.from(base64, 'base64') }))
export const draftStamp = z.object({ writer: z.string().regex(/^[\w-]{1,64}$/), turn: z.int32() })
export const inputFiles = z.array(z.object({ name: label, text: z.string() }))
