import type { ReactNode } from 'react'
import { BusyLine } from '@/components/ui/busy-line'
import { CARD, Figures } from '@/components/ui/card'
import { count, formatBytes, formatDuration, formatNumber } from '@/components/ui/format'
import { LocalTime } from '@/components/ui/times'
import type { Run } from '@/lib/store/runs'
import { millisecondsOf } from './looks'

export function RunProgress({ run }: { run: Run }) {
  const { rows = 0, requests = 0, bytes = 0 } = run.summary ?? run.progress ?? {}
  const milliseconds = millisecondsOf(run)
  const rate = milliseconds ? (1000 * rows) / milliseconds : 0
  const doing = activityOf(run)
  return (
    <>
      {doing && (
        <div className={`${CARD} relative shrink-0 px-4 py-3`}>
          {run.status === 'running' && <BusyLine />}
          <p role="status" className="font-medium tabular-nums">
            {doing}
          </p>
        </div>
      )}
      {milliseconds !== undefined && (
        <Figures
          figures={{
            [run.summary ? 'Rows loaded' : 'Rows fetched']: formatNumber(rows),
            'Rows per second': formatNumber(rate < 10 ? Number(rate.toFixed(1)) : Math.round(rate)),
            Requests: formatNumber(requests),
            Received: formatBytes(bytes),
            Duration: formatDuration(milliseconds),
          }}
        />
      )}
    </>
  )
}

function activityOf({ status, cancelling, progress }: Run): ReactNode {
  if (status === 'queued') return 'Waiting for its turn.'
  if (status === 'cancelled') return 'Cancelled. The tables were left as they were.'
  if (status !== 'running') return undefined
  if (cancelling) return 'Cancelling…'
  if (!progress) return 'Starting…'
  const { waiting, phase, rows } = progress
  if (waiting)
    return (
      <>
        Waiting until <LocalTime time={new Date(waiting.until)} /> for {waiting.reason}…
      </>
    )
  return phase === 'publishing' ? `Writing ${count(rows, 'row')} to the tables…` : `Fetched ${count(rows, 'row')}…`
}
