import { Table2 } from 'lucide-react'
import { pageNumber } from '@/app/_server/inputs'
import { pageSource, type SourcePageProps } from '@/app/_server/page-source'
import { TableBrowser } from '@/components/data/table-browser'
import { SourceBar } from '@/components/shell/source-bar'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { getDatabase } from '@/lib/store/client'
import { listTables, readTable } from '@/lib/warehouse/browse'

const PAGE_SIZE = 200

export async function generateMetadata({ params }: SourcePageProps) {
  return { title: `Data of ${(await pageSource((await params).id)).name}` }
}

export default async function DataPage({ params, searchParams }: SourcePageProps) {
  const source = await pageSource((await params).id)
  const query = await searchParams
  const { pool } = await getDatabase()
  const tables = await listTables(pool, source.name)
  const table = tables.find(({ name }) => name === query.table) ?? tables[0]
  const page = pageNumber.parse(query.page)
  const offset = (page - 1) * PAGE_SIZE
  return (
    <>
      <SourceBar source={source} current="data" />
      <main className="flex min-h-0 flex-1">
        {table ? (
          <TableBrowser
            schema={source.name}
            tables={tables}
            table={table}
            page={page}
            pageSize={PAGE_SIZE}
            content={await readTable(pool, source.name, table.name, { offset, limit: PAGE_SIZE })}
          />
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
