import { z } from 'zod'
import { callId, ofSource, sampleFile } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { deleteSample, moveSamples, saveSample, setSampleInUse } from '@/lib/store/samples'

const ofCall = ofSource.extend({ sync: z.string(), call: callId })

export const PUT = route(
  z.intersection(ofCall, sampleFile),
  ({ id, sync, call, ...file }) => saveSample({ sourceId: id, sync, call }, file),
  { audit: 'Upload sample' },
)

export const PATCH = route(
  ofCall.extend({ inUse: z.boolean() }),
  ({ id, sync, call, inUse }) => setSampleInUse({ sourceId: id, sync, call }, inUse),
  { audit: 'Switch sample' },
)

export const DELETE = route(ofCall, ({ id, sync, call }) => deleteSample({ sourceId: id, sync, call }), {
  audit: 'Delete sample',
})

const moves = z.array(z.object({ id: z.uuid(), sync: z.string(), call: callId })).max(100)
export const POST = route(ofSource.extend({ moves }), ({ id, moves }) => moveSamples(id, moves), {
  audit: 'Move sample',
})
