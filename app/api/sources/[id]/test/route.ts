import { ofDraft } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { testConnection } from '@/lib/engine/test-connection'
import { prepare } from '@/lib/jobs/prepare'

export const POST = route(ofDraft, async ({ id, text }, signal) => {
  const { file, inputs } = await prepare(id, text)
  return testConnection(file, { ...inputs, signal })
})
