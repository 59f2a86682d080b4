import { z } from 'zod'
import { environmentName, ofSource } from '@/app/_server/inputs'
import { download } from '@/app/_server/serve'
import { withSourceTables } from '@/lib/jobs/source-tables'
import { getSource } from '@/lib/store/sources'
import { openFile } from '@/lib/warehouse/files/browse'

const input = ofSource.extend({ file: z.string().regex(/^\d{1,18}$/), environment: environmentName.optional() })

export const GET = download(input, async ({ id, file, environment }) => {
  const source = await getSource(id)
  return source ? withSourceTables(source, (pool, schema) => openFile(pool, schema, file), environment) : undefined
})
