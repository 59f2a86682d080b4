import { pageActor } from '@/app/_server/caller'
import { pageEnvironment, pageSource, type SourcePageProps } from '@/app/_server/page-source'
import { readTables } from '@/app/_server/read-tables'
import { SqlConsole } from '@/components/data/sql-console'
import { Unreachable } from '@/components/destination/unreachable'
import { EnvironmentSwitch } from '@/components/environments/environment-switch'
import { SourceBar } from '@/components/shell/source-bar'
import { findTables } from '@/lib/warehouse/browse'
import { quote } from '@/lib/warehouse/sql'

export async function generateMetadata({ params }: SourcePageProps) {
  return { title: `SQL on ${(await pageSource((await params).id)).name}` }
}

export default async function SqlPage({ params, searchParams }: SourcePageProps) {
  await pageActor('editor')
  const source = await pageSource((await params).id)
  const environment = pageEnvironment(source, await searchParams)
  const found = await readTables(
    source,
    async (pool, schema) =>
      (await findTables(pool, schema)).map(({ name }) => ({
        name,
        query: `select * from ${quote(schema, name)} limit 100`,
      })),
    environment,
  )
  return (
    <>
      <SourceBar
        source={source}
        current="sql"
        actions={source.hasEnvironments && <EnvironmentSwitch value={environment} />}
      />
      <main className="flex min-h-0 flex-1">
        {found.ok ? (
          <SqlConsole sourceId={source.id} environment={environment} tables={found.value} />
        ) : (
          <Unreachable sourceId={source.id} problem={found.problem} />
        )}
      </main>
    </>
  )
}
