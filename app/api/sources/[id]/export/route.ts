import { z } from 'zod'
import { environmentName, ofSource } from '@/app/_server/inputs'
import { download } from '@/app/_server/serve'
import { withSourceTables } from '@/lib/jobs/source-tables'
import { getSource, sourceIsGone } from '@/lib/store/sources'
import { findLoaded } from '@/lib/warehouse/browse'
import { exportTable } from '@/lib/warehouse/export/export-table'
import { EXPORT_FORMATS, type ExportFormat } from '@/lib/warehouse/export/formats'

const format = z.enum(Object.keys(EXPORT_FORMATS) as ExportFormat[])

const input = ofSource.extend({ table: z.string(), format, environment: environmentName.optional() })

export const GET = download(input, async ({ id, table, format, environment }, signal) => {
  const source = await getSource(id)
  if (!source) throw sourceIsGone()
  return withSourceTables(
    source,
    async (pool, schema) => {
      await findLoaded(pool, schema, table)
      const { stream } = await exportTable(pool, { schema, name: table }, format, signal)
      return { name: `${table}.${EXPORT_FORMATS[format]}`, stream }
    },
    environment,
  )
})
