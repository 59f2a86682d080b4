import { z } from 'zod'
import { environmentName, ofSource } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { withSourceTables } from '@/lib/jobs/source-tables'
import { getSource, sourceIsGone } from '@/lib/store/sources'
import { runInConsole } from '@/lib/warehouse/sandbox/queries'

const input = ofSource.extend({ sql: z.string().max(100_000), environment: environmentName })

// It needs an editor: it reads more than the synced tables, and a slow query holds up the embedded database.
export const POST = route(
  input,
  async ({ id, sql, environment }) => {
    const source = await getSource(id)
    if (!source) throw sourceIsGone()
    return withSourceTables(source, (pool, schema) => runInConsole(pool, sql, { schema }), environment)
  },
  { audit: 'Run SQL' },
)
