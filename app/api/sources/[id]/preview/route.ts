import { z } from 'zod'
import { callId, ofDraftSync, sampleFile } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { previewDraft } from '@/lib/jobs/preview-draft'

const look = ofDraftSync.extend({
  send: z.enum(['nothing', 'gets', 'reads']).default('reads'),
  allow: z.array(callId).optional(),
  upload: sampleFile.optional(),
  fresh: z.boolean().optional(),
})

export const POST = route(look, (input, signal) => previewDraft({ ...input, signal }), { audit: false })
