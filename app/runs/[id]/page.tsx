import { RotateCw, Square } from 'lucide-react'
import Link from 'next/link'
import { notFound } from 'next/navigation'
import { cache } from 'react'
import { ofSource } from '@/app/_server/inputs'
import { pageSource, type SourcePageProps } from '@/app/_server/page-source'
import { cancelRun, retryRun } from '@/app/runs/actions'
import { NoWorkers } from '@/components/health/no-workers'
import { Failure } from '@/components/runs/failure'
import { syncHref } from '@/components/runs/links'
import { isActive, TRIGGER_WORDS } from '@/components/runs/looks'
import { RequestLog } from '@/components/runs/request-log'
import { RunProgress } from '@/components/runs/run-progress'
import { RunIcon } from '@/components/runs/run-status'
import { RunTables } from '@/components/runs/run-tables'
import { Parameters, State } from '@/components/runs/run-values'
import { Timeline } from '@/components/runs/timeline'
import { KeepFresh } from '@/components/shell/keep-fresh'
import { SourcePage } from '@/components/shell/source-page'
import { ActionButton } from '@/components/ui/action-button'
import { TEXT_LINK, Title } from '@/components/ui/card'
import { count } from '@/components/ui/format'
import { Warning } from '@/components/ui/notice'
import { LocalTime } from '@/components/ui/times'
import { getRunDetails } from '@/lib/store/run-details'
import { getRun, type Run } from '@/lib/store/runs'

const pageRun = cache(async (id: string) => (ofSource.safeParse({ id }).success && (await getRun(id))) || notFound())

export async function generateMetadata({ params }: SourcePageProps) {
  const { number, sync } = await pageRun((await params).id)
  return { title: `Run ${number} of ${sync}` }
}

export default async function RunPage({ params }: SourcePageProps) {
  const run = await pageRun((await params).id)
  const [source, details] = await Promise.all([pageSource(run.sourceId), getRunDetails(run.id)])
  const { id, status, summary, startedAt } = run
  return (
    <SourcePage source={source} current="runs">
      {isActive(run) && <KeepFresh seconds={1} />}
      <Title
        title={
          <>
            <RunIcon status={status} />
            Run {run.number}
          </>
        }
        detail={<Origin run={run} />}
      >
        {isActive(run) ? (
          <ActionButton icon={<Square />} isDisabled={run.cancelling} action={cancelRun} input={{ run: id }}>
            Cancel
          </ActionButton>
        ) : (
          <ActionButton
            variant={status === 'succeeded' ? 'secondary' : 'primary'}
            icon={<RotateCw />}
            action={retryRun}
            input={{ run: id }}
          >
            {status === 'succeeded' ? 'Run again' : 'Retry'}
          </ActionButton>
        )}
      </Title>
      {status === 'failed' && <Failure run={run} source={source} />}
      {isActive(run) && <NoWorkers />}
      {summary && summary.warnings.length > 0 && (
        <div className="shrink-0 overflow-hidden rounded-lg border *:last:border-b-0">
          {summary.warnings.map((warning) => (
            <Warning key={warning}>{warning}</Warning>
          ))}
        </div>
      )}
      <RunProgress run={run} />
      {summary && <RunTables run={run} summary={summary} />}
      {details && startedAt ? (
        <>
          {details.timeline.length > 0 && (
            <Timeline spans={details.timeline} start={startedAt} end={run.finishedAt ?? new Date()} />
          )}
          <div className="grid items-start gap-4 lg:grid-cols-2">
            <Parameters details={details} />
            <State details={details} />
          </div>
          <RequestLog requests={details.requests} requestCount={details.requestCount} requestCap={details.requestCap} />
        </>
      ) : (
        !isActive(run) && (
          <p className="text-center text-faint">This run has no log: it sent no request, or its log has been pruned.</p>
        )
      )}
    </SourcePage>
  )
}

function Origin({ run }: { run: Run }) {
  const { sync, environment, version, trigger, backfillId, retryOf, date, takeovers } = run
  const cause = backfillId ? `/backfills/${backfillId}` : retryOf && `/runs/${retryOf}`
  return (
    <>
      <Link href={syncHref(run)} prefetch={false} className={TEXT_LINK}>
        {sync}
      </Link>{' '}
      in {environment} · version {version} ·{' '}
      {cause ? (
        <Link href={cause} prefetch={false} className={TEXT_LINK}>
          {TRIGGER_WORDS[trigger]}
        </Link>
      ) : (
        TRIGGER_WORDS[trigger]
      )}
      {backfillId && ` of ${date}`} · <LocalTime time={run.startedAt ?? run.queuedAt} />
      {takeovers > 0 && ` · taken over by another worker ${count(takeovers, 'time')}`}
    </>
  )
}
