import { ofDraft } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { releaseSecrets } from '@/lib/jobs/secrets'

export const POST = route(ofDraft, async ({ id, text }) => (await releaseSecrets(id, text)).withheld, { audit: false })
