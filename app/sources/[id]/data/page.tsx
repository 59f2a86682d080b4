import { Table2 } from 'lucide-react'
import { Suspense } from 'react'
import { pageNumber } from '@/app/_server/inputs'
import { pageEnvironment, pageSource, type SourcePageProps } from '@/app/_server/page-source'
import { readTables } from '@/app/_server/read-tables'
import { TableBrowser } from '@/components/data/table-browser'
import { Unreachable } from '@/components/destination/unreachable'
import { EnvironmentSwitch } from '@/components/environments/environment-switch'
import { SourceBar } from '@/components/shell/source-bar'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Spinner } from '@/components/ui/spinner'
import type { StoredSource } from '@/lib/store/sources'
import { listTables, readTable } from '@/lib/warehouse/browse'
import { parseView } from '@/lib/warehouse/table-view'

const PAGE_SIZE = 200

export async function generateMetadata({ params }: SourcePageProps) {
  return { title: `Data of ${(await pageSource((await params).id)).name}` }
}

export default async function DataPage({ params, searchParams }: SourcePageProps) {
  const source = await pageSource((await params).id)
  const query = await searchParams
  return (
    <>
      <SourceBar
        source={source}
        current="data"
        actions={source.hasEnvironments && <EnvironmentSwitch value={pageEnvironment(source, query)} />}
      />
      <main className="flex min-h-0 flex-1">
        <Suspense fallback={<EmptyState icon={<Spinner />} title="Reading the tables…" />}>
          <Tables source={source} query={query} />
        </Suspense>
      </main>
    </>
  )
}

async function Tables({ source, query }: { source: StoredSource; query: Awaited<SourcePageProps['searchParams']> }) {
  const environment = pageEnvironment(source, query)
  const page = pageNumber.parse(query.page)
  const view = parseView(query.view)
  const found = await readTables(
    source,
    async (pool, schema) => {
      const tables = await listTables(pool, schema)
      const table = tables.find(({ name }) => [name, `${schema}.${name}`].includes(String(query.table))) ?? tables[0]
      const wanted = { ...view, offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE }
      return table && { schema, tables, table, content: await readTable(pool, schema, table.name, wanted) }
    },
    environment,
  )
  if (!found.ok) return <Unreachable sourceId={source.id} problem={found.problem} />
  if (!found.value)
    return (
      <EmptyState
        icon={<Table2 />}
        title="No tables yet"
        action={<LinkButton href={`/sources/${source.id}`}>Go to the builder</LinkButton>}
      >
        Run a sync, and its table appears here.
      </EmptyState>
    )
  return (
    <TableBrowser
      sourceId={source.id}
      environment={source.hasEnvironments ? environment : undefined}
      page={page}
      pageSize={PAGE_SIZE}
      view={view}
      {...found.value}
    />
  )
}
