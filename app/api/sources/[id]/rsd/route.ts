import { ofDraftSync } from '@/app/_server/inputs'
import { route } from '@/app/_server/serve'
import { exportRsd, tableToDescribe } from '@/lib/importers/rsd/export/export-rsd'
import { findIfLoaded } from '@/lib/jobs/loaded-table'
import { prepare } from '@/lib/jobs/prepare'
import { withSourceTables } from '@/lib/jobs/source-tables'
import { getSource, sourceIsGone } from '@/lib/store/sources'

export const POST = route(
  ofDraftSync,
  async ({ id, text, sync }) => {
    const [source, { file }] = await Promise.all([getSource(id), prepare(id, { draft: text })])
    if (!source) throw sourceIsGone()
    const table = tableToDescribe(file, sync)
    const loaded =
      table === undefined
        ? undefined
        : await withSourceTables(source, (pool, schema) => findIfLoaded(pool, schema, table))
    return exportRsd(file, sync, loaded)
  },
  { audit: false },
)
