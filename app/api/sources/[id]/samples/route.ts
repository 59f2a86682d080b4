import { z } from 'zod'
import { callId, ofSource } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { deleteSample, saveSample, setSampleInUse } from '@/lib/store/samples'

const ofCall = ofSource.extend({ sync: z.string(), call: callId })
const label = z
  .string()
  .max(255)
  .regex(/^\P{Cc}*$/u)

export const PUT = route(
  ofCall.extend({ fileName: label, contentType: label, base64: z.string() }),
  ({ id, sync, call, base64, ...file }) =>
    saveSample({ sourceId: id, sync, call }, { ...file, bytes: Buffer.from(base64, 'base64') }),
)

export const PATCH = route(ofCall.extend({ inUse: z.boolean() }), ({ id, sync, call, inUse }) =>
  setSampleInUse({ sourceId: id, sync, call }, inUse),
)

export const DELETE = route(ofCall, ({ id, sync, call }) => deleteSample({ sourceId: id, sync, call }))
