import Link from 'next/link'
import { OnlyFor } from '@/components/access/actor'
import { RunIcon } from '@/components/runs/run-status'
import { Card, CardNote } from '@/components/ui/card'
import { count, formatNumber } from '@/components/ui/format'
import { MOST_PARALLEL_DATES } from '@/lib/jobs/backfills'
import { describeSchedule, firesTwiceADay } from '@/lib/model/schedule'
import type { Backfill } from '@/lib/store/backfills'
import type { Line } from '@/lib/store/queue'
import type { SyncHealth } from '@/lib/store/syncs'
import { NewBackfill } from './new-backfill'

interface BackfillListProps {
  line: Line
  backfills: Backfill[]
  deployed?: SyncHealth
}

export function BackfillList({ line, backfills, deployed }: BackfillListProps) {
  const schedule = deployed?.schedule ? { cron: deployed.schedule, timezone: deployed.timezone } : undefined
  const choice = schedule && {
    words: describeSchedule(schedule),
    isUsual: deployed?.isDated === true && firesTwiceADay(schedule),
  }
  return (
    <Card
      title="Backfills"
      aside={
        <OnlyFor atLeast="editor">
          <NewBackfill line={line} schedule={choice} mostParallel={MOST_PARALLEL_DATES} />
        </OnlyFor>
      }
    >
      {backfills.length === 0 ? (
        <CardNote>
          A backfill runs the sync once for each date in a range, as <code className="text-xs">run.date</code>.
        </CardNote>
      ) : (
        <ul className="max-h-48 divide-y overflow-y-auto tabular-nums">
          {backfills.map(({ id, from, to, status, counts, total }) => (
            <li key={id}>
              <Link
                href={`/backfills/${id}`}
                prefetch={false}
                className="flex h-9 items-center gap-2 px-4 -outline-offset-2 hover:bg-canvas"
              >
                <RunIcon status={status} />
                <span className="mr-auto shrink-0 font-medium">
                  {from} to {to}
                </span>
                {counts.failed > 0 && (
                  <span className="shrink-0 text-xs text-bad">{formatNumber(counts.failed)} failed</span>
                )}
                <span className="truncate text-xs text-faint">
                  {formatNumber(counts.succeeded)} of {count(total, 'date')}
                </span>
              </Link>
            </li>
          ))}
        </ul>
      )}
    </Card>
  )
}
