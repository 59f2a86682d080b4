import { Table2 } from 'lucide-react'
import { pageNumber } from '@/app/_server/inputs'
import { pageSource, type SourcePageProps } from '@/app/_server/page-source'
import { readTables } from '@/app/_server/read-tables'
import { TableBrowser } from '@/components/data/table-browser'
import { Unreachable } from '@/components/destination/unreachable'
import { SourceBar } from '@/components/shell/source-bar'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { listTables, readTable } from '@/lib/warehouse/browse'

const PAGE_SIZE = 200

export async function generateMetadata({ params }: SourcePageProps) {
  return { title: `Data of ${(await pageSource((await params).id)).name}` }
}

export default async function DataPage({ params, searchParams }: SourcePageProps) {
  const source = await pageSource((await params).id)
  const query = await searchParams
  const page = pageNumber.parse(query.page)
  const offset = (page - 1) * PAGE_SIZE
  const found = await readTables(source, async (pool, schema) => {
    const tables = await listTables(pool, schema)
    const table = tables.find(({ name }) => name === query.table) ?? tables[0]
    return (
      table && {
        schema,
        tables,
        table,
        content: await readTable(pool, schema, table.name, { offset, limit: PAGE_SIZE }),
      }
    )
  })
  return (
    <>
      <SourceBar source={source} current="data" />
      <main className="flex min-h-0 flex-1">
        {!found.ok ? (
          <Unreachable sourceId={source.id} problem={found.problem} />
        ) : found.value ? (
          <TableBrowser sourceId={source.id} page={page} pageSize={PAGE_SIZE} {...found.value} />
        ) : (
          <EmptyState
            icon={<Table2 />}
            title="No tables yet"
            action={<LinkButton href={`/sources/${source.id}`}>Go to the syncs</LinkButton>}
          >
            Run a sync, and its table appears here.
          </EmptyState>
        )}
      </main>
    </>
  )
}
