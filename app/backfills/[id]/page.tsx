import { RotateCw, Square } from 'lucide-react'
import Link from 'next/link'
import { notFound } from 'next/navigation'
import { ofSource } from '@/app/_server/inputs'
import { pageSource, type SourcePageProps } from '@/app/_server/page-source'
import { cancelBackfill, retryFailedDates } from '@/app/runs/actions'
import { Calendar, Legend } from '@/components/backfills/calendar'
import { NoWorkers } from '@/components/health/no-workers'
import { Failure } from '@/components/runs/failure'
import { syncHref } from '@/components/runs/links'
import { RunIcon } from '@/components/runs/run-status'
import { KeepFresh } from '@/components/shell/keep-fresh'
import { SourcePage } from '@/components/shell/source-page'
import { ActionButton } from '@/components/ui/action-button'
import { LinkButton } from '@/components/ui/button'
import { Card, Figures, TEXT_LINK, Title } from '@/components/ui/card'
import { count, formatNumber } from '@/components/ui/format'
import { LocalTime } from '@/components/ui/times'
import { getBackfill } from '@/lib/store/backfills'
import { getRun } from '@/lib/store/runs'

const MOST_DATES_AT_ONCE = 400

export const metadata = { title: 'Backfill' }

export default async function BackfillPage({ params, searchParams }: SourcePageProps) {
  const { id } = await params
  const backfill = (ofSource.safeParse({ id }).success && (await getBackfill(id))) || notFound()
  const { sync, from, to, status, counts, total, dates, parallelism, environment, createdAt } = backfill
  const failed = dates.find((date) => date.status === 'failed')
  const [source, failure] = await Promise.all([pageSource(backfill.sourceId), failed && getRun(failed.runId)])

  // A long range is shown a year at a time, starting where there is something to see.
  const years = total > MOST_DATES_AT_ONCE ? [...new Set(dates.map(({ date }) => date.slice(0, 4)))] : []
  const asked = (await searchParams).year
  const year =
    years.find((year) => year === asked) ??
    (years[0] && (failed ?? dates.find((date) => date.status === 'running'))?.date.slice(0, 4)) ??
    years[0] ??
    ''
  const detail = (
    <>
      <Link href={syncHref(backfill)} className={TEXT_LINK}>
        {sync}
      </Link>{' '}
      in {environment} · {count(parallelism, 'date')} at once · started <LocalTime time={createdAt} />
    </>
  )
  return (
    <SourcePage source={source} current="runs">
      {status === 'running' && <KeepFresh />}
      <Title
        title={
          <>
            <RunIcon status={status} />
            Backfill of {from} to {to}
          </>
        }
        detail={detail}
      >
        {status === 'running' && (
          <ActionButton icon={<Square />} action={cancelBackfill} input={{ backfill: id }}>
            Cancel backfill
          </ActionButton>
        )}
        {counts.failed > 0 && (
          <ActionButton variant="primary" icon={<RotateCw />} action={retryFailedDates} input={{ backfill: id }}>
            Retry {count(counts.failed, 'failed date')}
          </ActionButton>
        )}
      </Title>
      {status === 'running' && <NoWorkers />}
      {failure && <Failure run={failure} source={source} lead={`${failure.date}: `} />}
      <Figures
        figures={{
          Succeeded: `${formatNumber(counts.succeeded)} of ${formatNumber(total)}`,
          Failed: formatNumber(counts.failed),
          Running: formatNumber(counts.running),
          Queued: formatNumber(counts.queued),
          Cancelled: formatNumber(counts.cancelled),
          Rows: formatNumber(dates.reduce((sum, { rows }) => sum + (rows ?? 0), 0)),
        }}
      />
      <Card title="Dates" aside={<Legend />}>
        {years.length > 0 && (
          <nav aria-label="Years" className="flex flex-wrap gap-1.5 border-b px-4 py-2">
            {years.map((each) => (
              <LinkButton
                key={each}
                size="small"
                prefetch={false}
                variant={each === year ? 'secondary' : 'quiet'}
                aria-current={each === year}
                href={`?year=${each}`}
              >
                {each}
              </LinkButton>
            ))}
          </nav>
        )}
        <Calendar dates={dates.filter(({ date }) => date.startsWith(year))} />
      </Card>
    </SourcePage>
  )
}
