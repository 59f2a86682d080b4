import { Card } from '@/components/ui/card'
import { count, formatBytes, formatDuration } from '@/components/ui/format'
import type { CallSpan } from '@/lib/store/run-details'

/** Each call from its first request to its last answer, on one scale that spans the run. */
export function Timeline({ spans, start, end }: { spans: CallSpan[]; start: Date; end: Date }) {
  // A worker's clock may differ a little from the database's.
  const first = Math.min(start.getTime(), ...spans.map(({ startedAt }) => Date.parse(startedAt)))
  const length = Math.max(end.getTime(), ...spans.map(({ endedAt }) => Date.parse(endedAt))) - first || 1
  const share = (milliseconds: number) => `${(100 * milliseconds) / length}%`
  return (
    <Card title="Timeline" aside={<p className="text-xs text-faint tabular-nums">{formatDuration(length)}</p>}>
      <ol className="divide-y">
        {spans.map(({ call, label, startedAt, endedAt, requests, errors, bytes }) => {
          const took = Date.parse(endedAt) - Date.parse(startedAt)
          const depth = (call?.split('.').length ?? 2) / 2 - 1
          return (
            <li
              key={call ?? label}
              className="grid grid-cols-[18rem_1fr_5rem] items-center gap-4 px-4 py-2 tabular-nums"
            >
              <div className="min-w-0" style={{ paddingLeft: `${depth}rem` }}>
                <p className="truncate font-mono text-xs" title={label}>
                  {label}
                </p>
                <p className="truncate text-xs text-faint">
                  {count(requests, 'request')} · {formatBytes(bytes)}
                  {errors > 0 && <span className="text-bad"> · {count(errors, 'error')}</span>}
                </p>
              </div>
              <div className="h-2.5 overflow-hidden rounded-sm bg-wash">
                <div
                  className={`h-full min-w-1 rounded-sm ${errors > 0 ? 'bg-warn' : 'bg-accent'}`}
                  style={{ marginLeft: `min(${share(Date.parse(startedAt) - first)}, 100% - 4px)`, width: share(took) }}
                />
              </div>
              <p className="text-right text-xs text-soft">{formatDuration(took)}</p>
            </li>
          )
        })}
      </ol>
    </Card>
  )
}
