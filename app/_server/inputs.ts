import { z } from 'zod'

export const ofSource = z.object({ id: z.uuid() })
export const ofDraft = ofSource.extend({ text: z.string() })
export const ofDraftSync = ofDraft.extend({ sync: z.string() })
export const pageNumber = z.coerce.number().int().min(1).max(1e9).catch(1)
export const callId = z.string().regex(/^calls\.\d+(\.(calls|steps)\.\d+)*$/)
