import { z } from 'zod'
import { ofSource } from '@/app/_server/inputs'
import { download } from '@/app/_server/serve'
import { withSourceTables } from '@/lib/jobs/source-tables'
import { getSource } from '@/lib/store/sources'
import { openFile } from '@/lib/warehouse/files/browse'

export const GET = download(ofSource.extend({ file: z.string().regex(/^\d{1,18}$/) }), async ({ id, file }) => {
  const source = await getSource(id)
  return source ? withSourceTables(source, (pool, schema) => openFile(pool, schema, file)) : undefined
})
