import { Files } from 'lucide-react'
import { pageNumber } from '@/app/_server/inputs'
import { pageEnvironment, pageSource, type SourcePageProps } from '@/app/_server/page-source'
import { readTables } from '@/app/_server/read-tables'
import { FileBrowser } from '@/components/data/file-browser'
import { Unreachable } from '@/components/destination/unreachable'
import { EnvironmentSwitch } from '@/components/environments/environment-switch'
import { SourceBar } from '@/components/shell/source-bar'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { listFiles } from '@/lib/warehouse/files/browse'

const PAGE_SIZE = 100

export async function generateMetadata({ params }: SourcePageProps) {
  return { title: `Files of ${(await pageSource((await params).id)).name}` }
}

export default async function FilesPage({ params, searchParams }: SourcePageProps) {
  const source = await pageSource((await params).id)
  const query = await searchParams
  const environment = pageEnvironment(source, query)
  const page = pageNumber.parse(query.page)
  const found = await readTables(
    source,
    (pool, schema) => listFiles(pool, schema, { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE }),
    environment,
  )
  return (
    <>
      <SourceBar
        source={source}
        current="files"
        actions={source.hasEnvironments && <EnvironmentSwitch value={environment} />}
      />
      <main className="flex min-h-0 flex-1">
        {!found.ok ? (
          <Unreachable sourceId={source.id} problem={found.problem} />
        ) : found.value.total > 0 ? (
          <FileBrowser
            sourceId={source.id}
            environment={source.hasEnvironments ? environment : undefined}
            page={page}
            pageSize={PAGE_SIZE}
            content={found.value}
          />
        ) : (
          <EmptyState
            icon={<Files />}
            title="No files yet"
            action={<LinkButton href={`/sources/${source.id}`}>Go to the builder</LinkButton>}
          >
            Add <code className="font-mono text-xs">file: true</code> to a call and run its sync. Each response is then
            kept here, as it came.
          </EmptyState>
        )}
      </main>
    </>
  )
}
