import { z } from 'zod'
import { draftStamp, ofDraft, ofSource } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { MAX_FILE_CHARACTERS } from '@/lib/model/read-yaml'
import { readHead, writeDraft } from '@/lib/store/drafts'

const write = ofDraft.extend({
  text: z.string().max(MAX_FILE_CHARACTERS),
  base: z.int32(),
  stamp: draftStamp,
  seen: draftStamp.optional(),
})

// Viewers see only what was saved.
export const GET = route(ofSource, ({ id }) => readHead(id), { role: 'editor' })

export const POST = route(write, async ({ id, ...draft }) => ({ theirs: await writeDraft(id, draft) }), {
  audit: false,
})
