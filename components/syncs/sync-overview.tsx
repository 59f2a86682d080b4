import { Layers, Play } from 'lucide-react'
import { runGroup, runNow } from '@/app/runs/actions'
import { BackfillList } from '@/components/backfills/backfill-list'
import { NextRun } from '@/components/health/health-table'
import { NoWorkers } from '@/components/health/no-workers'
import { Failure } from '@/components/runs/failure'
import { syncHref } from '@/components/runs/links'
import { isActive, millisecondsOf } from '@/components/runs/looks'
import { Age } from '@/components/runs/run-status'
import { KeepFresh } from '@/components/shell/keep-fresh'
import { ActionButton } from '@/components/ui/action-button'
import { LinkButton } from '@/components/ui/button'
import { Card, CardNote, Title } from '@/components/ui/card'
import { formatDuration, formatNumber } from '@/components/ui/format'
import type { Environment } from '@/lib/model/schema/environment'
import { listBackfills } from '@/lib/store/backfills'
import { listRuns } from '@/lib/store/runs'
import type { StoredSource } from '@/lib/store/sources'
import type { SyncHealth } from '@/lib/store/syncs'
import { RunChart } from './run-chart'
import { RunList } from './run-list'
import { ScheduleCard } from './schedule-card'

const PAGE_SIZE = 40

interface SyncOverviewProps {
  source: StoredSource
  sync: string
  environment: Environment
  deployed?: SyncHealth
  /** Show the runs that are older than the one with this number. */
  before?: number
}

export async function SyncOverview({ source, sync, environment, deployed, before }: SyncOverviewProps) {
  const line = { sourceId: source.id, sync, environment }
  const [found, backfills] = await Promise.all([
    listRuns({ ...line, before, limit: PAGE_SIZE + 1 }),
    listBackfills({ sourceId: source.id, sync }),
  ])
  const runs = found.slice(0, PAGE_SIZE)
  const ended = runs.filter((run) => run.startedAt && !isActive(run))
  const charted = ended.toReversed()
  const latest = before ? undefined : ended.find(({ backfillId }) => !backfillId)
  const detail = deployed ? (
    <>
      Last success: {deployed.lastSuccessAt ? <Age since={deployed.lastSuccessAt.toISOString()} /> : 'Never'} · Next
      run: <NextRun {...deployed} />
    </>
  ) : (
    `Development runs the latest version, which is ${source.version}.`
  )
  const paging = (
    <>
      {before && (
        <LinkButton size="small" scroll={false} prefetch={false} href={syncHref(line)}>
          Newest
        </LinkButton>
      )}
      {found.length > PAGE_SIZE && (
        <LinkButton
          size="small"
          scroll={false}
          prefetch={false}
          href={`${syncHref(line)}&before=${runs.at(-1)?.number}`}
        >
          Older
        </LinkButton>
      )}
    </>
  )
  return (
    <>
      <KeepFresh seconds={runs.some(isActive) ? 2 : 5} />
      <Title title={sync} detail={detail}>
        {deployed?.groups.map((group) => (
          <ActionButton key={group} icon={<Layers />} action={runGroup} input={{ group }}>
            Run group {group}
          </ActionButton>
        ))}
        <ActionButton variant="primary" icon={<Play />} action={runNow} input={{ id: source.id, sync, environment }}>
          Run
        </ActionButton>
      </Title>
      <NoWorkers />
      {latest?.status === 'failed' && <Failure run={latest} source={source} />}
      {charted.length > 1 && (
        <div className="grid gap-4 lg:grid-cols-2">
          <RunChart title="Rows" runs={charted} measure={({ rows }) => rows ?? 0} format={formatNumber} />
          <RunChart
            title="Duration"
            runs={charted}
            measure={(run) => millisecondsOf(run) ?? 0}
            format={formatDuration}
          />
        </div>
      )}
      <div className="grid gap-4 lg:grid-cols-2">
        <ScheduleCard sourceId={source.id} sync={sync} deployed={deployed} />
        <BackfillList
          line={line}
          deployed={deployed}
          backfills={backfills.filter((backfill) => backfill.environment === environment)}
        />
      </div>
      <Card title="Runs" aside={paging}>
        {runs.length > 0 ? (
          <RunList runs={runs} />
        ) : (
          <CardNote>{before ? 'There are no older runs.' : 'No runs yet.'}</CardNote>
        )}
      </Card>
    </>
  )
}
