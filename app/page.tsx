import { Activity, Plus, SearchX } from 'lucide-react'
import Link from 'next/link'
import { pageNumber } from '@/app/_server/inputs'
import type { SourcePageProps } from '@/app/_server/page-source'
import { OnlyFor } from '@/components/access/actor'
import { Pager } from '@/components/data/pager'
import { HealthTable, RECENT_RUNS } from '@/components/health/health-table'
import { NoWorkers } from '@/components/health/no-workers'
import { ImportButton } from '@/components/import/import-button'
import { KeepFresh } from '@/components/shell/keep-fresh'
import { Page } from '@/components/shell/page'
import { Welcome } from '@/components/sources/welcome'
import { LinkButton } from '@/components/ui/button'
import { CARD, Title } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { count, formatNumber } from '@/components/ui/format'
import { queryOf } from '@/components/ui/query-of'
import { AddressSearch } from '@/components/ui/search-box'
import { countSources, rankSyncs, recentStatuses, STANDINGS } from '@/lib/store/health'
import { listSyncs } from '@/lib/store/syncs'

const PAGE_SIZE = 40
const ALARMS: Record<string, string> = { failing: 'text-bad', late: 'text-warn' }

export default async function HomePage({ searchParams }: Pick<SourcePageProps, 'searchParams'>) {
  const query = await searchParams
  const [sources, syncs] = await Promise.all([countSources(), listSyncs()])
  if (sources.all === 0)
    return (
      <Page current="Syncs">
        <Welcome />
      </Page>
    )

  const q = String(query.q ?? '')
  const only = STANDINGS.find((standing) => standing === query.only)
  const found = rankSyncs(syncs, q)
  const having = (wanted?: string) => found.filter(({ standing }) => !wanted || standing === wanted)
  const listed = having(only)
  const page = Math.min(pageNumber.parse(query.page), Math.ceil(listed.length / PAGE_SIZE) || 1)
  const shown = listed.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
  const undeployed = sources.undeployed > 0 ? ` Not deployed yet: ${count(sources.undeployed, 'source')}.` : ''
  return (
    <Page current="Syncs">
      <KeepFresh seconds={shown.some(({ active }) => active) ? 2 : 10} />
      <Title title="Syncs" detail={`${count(syncs.length, 'sync')} in production.${undeployed}`}>
        <OnlyFor atLeast="editor">
          <ImportButton />
          <LinkButton href="/sources/new" variant="primary" icon={<Plus />}>
            New source
          </LinkButton>
        </OnlyFor>
      </Title>
      <NoWorkers />
      <nav aria-label="Status" className={`${CARD} grid auto-cols-fr grid-flow-col divide-x`}>
        {[undefined, ...STANDINGS].map((standing) => {
          const total = having(standing).length
          return (
            <Link
              key={standing ?? 'all'}
              href={`/${queryOf({ q, only: standing })}`}
              prefetch={false}
              aria-current={standing === only}
              className="flex flex-col px-4 py-3 -outline-offset-2 hover:bg-canvas aria-[current=true]:shadow-[inset_0_-2px_var(--color-accent)]"
            >
              <span className="text-xs text-faint capitalize">{standing ?? 'all'}</span>
              <span
                className={`text-lg font-semibold tabular-nums ${total === 0 ? 'text-faint' : (ALARMS[standing ?? ''] ?? '')}`}
              >
                {formatNumber(total)}
              </span>
            </Link>
          )
        })}
      </nav>
      <div className={CARD}>
        <div className="flex items-center justify-between gap-3 border-b px-4 py-2">
          <AddressSearch label="Search syncs" value={q} />
          {listed.length > PAGE_SIZE && (
            <Pager
              noun="Syncs"
              page={page}
              pageSize={PAGE_SIZE}
              total={listed.length}
              hrefOf={(to) => queryOf({ q, only, page: to })}
            />
          )}
        </div>
        {shown.length > 0 ? (
          <HealthTable syncs={shown} recent={await recentStatuses(shown, RECENT_RUNS)} />
        ) : syncs.length === 0 ? (
          <EmptyState icon={<Activity />} title="Nothing is in production yet">
            Save a source that has a sync, or deploy one that has environments.
          </EmptyState>
        ) : (
          <EmptyState icon={<SearchX />} title={q ? 'No sync matches' : `No sync is ${only}`} />
        )}
      </div>
    </Page>
  )
}
