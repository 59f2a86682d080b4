import { z } from 'zod'
import { ofDraft } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { convertPasted } from '@/lib/builder/convert-pasted'
import { listSecretNames } from '@/lib/store/secrets'

export const POST = route(
  ofDraft.extend({ pasted: z.string() }),
  async ({ id, text, pasted }) => convertPasted(text, pasted, await listSecretNames(id)),
  { audit: false },
)
