import { ofDraftSync } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { sampleCall } from '@/lib/engine/sample'
import { prepare } from '@/lib/jobs/prepare'

export const POST = route(ofDraftSync, async ({ id, text, sync }, signal) => {
  const { file, inputs } = await prepare(id, { draft: text, part: { sync } })
  return sampleCall(file, sync, { ...inputs, signal })
})
