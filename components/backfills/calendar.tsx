import { STATUS_WORDS } from '@/components/runs/looks'
import { count } from '@/components/ui/format'
import type { BackfillDate } from '@/lib/store/backfills'
import type { RunStatus } from '@/lib/store/runs'

/** Each differs by more than its colour. */
const LOOKS: Record<RunStatus, string> = {
  queued: 'border border-dashed border-edge text-soft',
  running: 'border border-accent bg-accent-wash text-accent',
  succeeded: 'bg-good-wash text-good',
  failed: 'bg-bad font-semibold text-surface',
  cancelled: 'bg-wash text-soft line-through',
}
const MONTH = new Intl.DateTimeFormat('en-GB', { month: 'long', year: 'numeric', timeZone: 'UTC' })

export function Legend() {
  return (
    <ul aria-label="Legend" className="flex gap-1.5 text-2xs">
      {Object.entries(STATUS_WORDS).map(([status, words]) => (
        <li key={status} className={`flex h-5 items-center rounded px-1.5 ${LOOKS[status as RunStatus]}`}>
          {words}
        </li>
      ))}
    </ul>
  )
}

/** A month for each that `dates` touch. A day leads to its latest run. */
export function Calendar({ dates }: { dates: BackfillDate[] }) {
  const byDate = new Map(dates.map((entry) => [entry.date, entry]))
  const months = [...new Set(dates.map(({ date }) => date.slice(0, 7)))]
  return (
    <div className="grid grid-cols-[repeat(auto-fill,minmax(14rem,1fr))] gap-6 p-4">
      {months.map((month) => {
        const first = new Date(`${month}-01`)
        const length = new Date(Date.UTC(first.getUTCFullYear(), first.getUTCMonth() + 1, 0)).getUTCDate()
        return (
          <div key={month}>
            <h3 className="mb-2 font-medium">{MONTH.format(first)}</h3>
            <div className="grid grid-cols-7 gap-1 text-xs text-faint tabular-nums *:grid *:h-7 *:place-items-center *:rounded-md">
              {[...'MTWTFSS'].map((letter, index) => (
                <span key={index} aria-hidden>
                  {letter}
                </span>
              ))}
              {Array.from({ length }, (_, index) => {
                const entry = byDate.get(`${month}-${String(index + 1).padStart(2, '0')}`)
                const style = index === 0 ? { gridColumnStart: first.getUTCDay() || 7 } : undefined
                if (!entry)
                  return (
                    <span key={index} style={style} aria-hidden>
                      {index + 1}
                    </span>
                  )
                const { date, status, runId, rows } = entry
                const words = `${date}: ${status}${status === 'succeeded' ? `, ${count(rows ?? 0, 'row')}` : ''}`
                // Not a Link, since hundreds of them would each watch the viewport.
                return (
                  <a
                    key={index}
                    href={`/runs/${runId}`}
                    title={words}
                    aria-label={words}
                    style={style}
                    className={`hover:ring ${LOOKS[status]}`}
                  >
                    {index + 1}
                  </a>
                )
              })}
            </div>
          </div>
        )
      })}
    </div>
  )
}
