import { ofSource } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { latestRunViews } from '@/lib/jobs/views'

export const GET = route(ofSource, ({ id }) => latestRunViews(id))
