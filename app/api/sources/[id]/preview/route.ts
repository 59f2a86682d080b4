import { ofDraftSync } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { prepare } from '@/lib/jobs/prepare'
import { previewDraft } from '@/lib/jobs/preview-draft'

export const POST = route(ofDraftSync, async ({ id, text, sync }, signal) => {
  const { file, inputs } = await prepare(id, { draft: text, part: { sync } })
  return previewDraft(file, sync, { ...inputs, signal })
})
