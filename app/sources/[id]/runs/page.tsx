import { Repeat } from 'lucide-react'
import Link from 'next/link'
import { z } from 'zod'
import { pageEnvironment, pageSource, type SourcePageProps } from '@/app/_server/page-source'
import { EnvironmentSwitch } from '@/components/environments/environment-switch'
import { syncHref } from '@/components/runs/links'
import { RunIcon } from '@/components/runs/run-status'
import { SourcePage } from '@/components/shell/source-page'
import { SyncOverview } from '@/components/syncs/sync-overview'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Sidebar, SidebarHeading, sideLinkClasses } from '@/components/ui/sidebar'
import { keysAt, readValues } from '@/lib/builder/edit-yaml'
import { listSyncs } from '@/lib/store/syncs'

const runNumber = z.coerce.number().pipe(z.int32().positive()).optional().catch(undefined)

export async function generateMetadata({ params }: SourcePageProps) {
  return { title: `Runs of ${(await pageSource((await params).id)).name}` }
}

export default async function SyncPage({ params, searchParams }: SourcePageProps) {
  const source = await pageSource((await params).id)
  const query = await searchParams
  const environment = pageEnvironment(source, query, source.deployedVersion === null ? 'development' : 'production')
  const deployed = environment === 'production' ? await listSyncs({ sourceId: source.id }) : undefined
  const names = deployed?.map(({ sync }) => sync) ?? keysAt(readValues(source.yaml), ['syncs'])
  const sync = names.find((name) => name === query.sync) ?? names[0]
  const healthOf = (name: string) => deployed?.find((each) => each.sync === name)
  const sidebar = (
    <Sidebar label="Syncs">
      <SidebarHeading>Syncs</SidebarHeading>
      {names.map((name) => {
        const status = healthOf(name)?.active?.status ?? healthOf(name)?.lastStatus
        return (
          <Link
            key={name}
            href={syncHref({ sourceId: source.id, sync: name, environment })}
            prefetch={false}
            aria-current={name === sync}
            className={sideLinkClasses}
          >
            <Repeat />
            <span title={name} className="flex-1 truncate">
              {name}
            </span>
            {status && <RunIcon status={status} />}
          </Link>
        )
      })}
    </Sidebar>
  )
  return (
    <SourcePage
      source={source}
      current="runs"
      sidebar={sync !== undefined && sidebar}
      actions={source.hasEnvironments && <EnvironmentSwitch value={environment} />}
    >
      {sync !== undefined ? (
        <SyncOverview
          source={source}
          sync={sync}
          environment={environment}
          deployed={healthOf(sync)}
          before={runNumber.parse(query.before)}
        />
      ) : deployed && source.hasEnvironments ? (
        <EmptyState
          icon={<Repeat />}
          title="No sync is in production"
          action={<LinkButton href={`/sources/${source.id}/environments`}>Go to the environments</LinkButton>}
        >
          Deploy a version, and its syncs appear here.
        </EmptyState>
      ) : (
        <EmptyState
          icon={<Repeat />}
          title="No syncs yet"
          action={<LinkButton href={`/sources/${source.id}`}>Go to the builder</LinkButton>}
        >
          Add a sync and save it, and its runs appear here.
        </EmptyState>
      )}
    </SourcePage>
  )
}
