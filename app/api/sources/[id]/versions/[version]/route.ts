import { z } from 'zod'
import { ofSource } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { getSourceVersion } from '@/lib/store/sources'

const ofVersion = ofSource.extend({ version: z.coerce.number().pipe(z.int32()) })

export const GET = route(ofVersion, ({ id, version }) => getSourceVersion(id, version))
