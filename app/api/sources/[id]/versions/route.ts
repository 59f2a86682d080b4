import { ofSource } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { listSourceVersions } from '@/lib/store/sources'

export const GET = route(ofSource, ({ id }) => listSourceVersions(id))
