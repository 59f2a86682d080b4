import { ofDraft } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { testDestination } from '@/lib/destinations/test-destination'
import { prepare } from '@/lib/jobs/prepare'
import { DESTINATION } from '@/lib/model/names'

export const POST = route(
  ofDraft,
  async ({ id, text }, signal) => {
    const { file, inputs } = await prepare(id, { draft: text, part: DESTINATION })
    return testDestination(file, { ...inputs, signal })
  },
  { audit: false },
)
