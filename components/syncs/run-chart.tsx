import Link from 'next/link'
import { STATUS_FILLS, STATUS_WORDS } from '@/components/runs/looks'
import { Card } from '@/components/ui/card'
import { LocalTime } from '@/components/ui/times'
import type { ListedRun } from '@/lib/store/runs'

interface RunChartProps {
  title: string
  /** Oldest first, and at least two. */
  runs: ListedRun[]
  measure(run: ListedRun): number
  format(value: number): string
}

/** A bar for each run. The list of runs has the same figures, so the keyboard skips the bars. */
export function RunChart({ title, runs, measure, format }: RunChartProps) {
  const values = runs.map(measure)
  const most = Math.max(...values)
  const median = values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0
  const ends = runs.filter((_, index) => index === 0 || index === runs.length - 1)
  return (
    <Card title={title} aside={<p className="truncate text-xs text-faint">median {format(median)}</p>}>
      <div className="grid grid-cols-[auto_1fr] gap-x-2 gap-y-1.5 p-4 text-2xs text-faint tabular-nums">
        <div className="-my-2 flex flex-col justify-between text-right">
          <span>{format(most)}</span>
          <span>0</span>
        </div>
        <div className="flex h-28 min-w-0 items-end gap-0.5 border-y [border-top-style:dashed]">
          {runs.map((run, index) => {
            const value = values[index] ?? 0
            const words = `Run ${run.number}: ${STATUS_WORDS[run.status].toLowerCase()}, ${format(value)}`
            return (
              <Link
                key={run.id}
                href={`/runs/${run.id}`}
                prefetch={false}
                tabIndex={-1}
                title={words}
                aria-label={words}
                className="flex h-full flex-1 items-end justify-center hover:bg-wash"
              >
                <i
                  className={`min-h-1 w-full max-w-8 rounded-t-xs ${run.status === 'succeeded' ? 'bg-accent/75' : STATUS_FILLS[run.status]}`}
                  style={{ height: `${(100 * value) / (most || 1)}%` }}
                />
              </Link>
            )
          })}
        </div>
        <div className="col-start-2 flex justify-between">
          {ends.map(({ id, queuedAt }) => (
            <LocalTime key={id} time={queuedAt} />
          ))}
        </div>
      </div>
    </Card>
  )
}
