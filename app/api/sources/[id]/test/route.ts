import { z } from 'zod'
import { ofDraft } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { testConnection } from '@/lib/engine/test-connection'
import { prepare } from '@/lib/jobs/prepare'

export const POST = route(
  ofDraft.extend({ connection: z.string().optional() }),
  async ({ id, text, connection }, signal) => {
    const { file, inputs } = await prepare(id, { draft: text, part: { connection } })
    return testConnection(file, { ...inputs, signal }, connection)
  },
  { audit: false },
)
