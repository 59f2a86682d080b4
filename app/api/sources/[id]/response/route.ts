import { z } from 'zod'
import { callId, ofDraftSync } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { recordedResponse } from '@/lib/jobs/preview-draft'

export const POST = route(
  ofDraftSync.extend({ call: callId, response: z.uuid() }),
  ({ call, response, ...draft }) => recordedResponse(draft, call, response),
  { audit: false },
)
