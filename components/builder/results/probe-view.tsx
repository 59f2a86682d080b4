'use client'
import { RefreshCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { ProblemNotice, Warning } from '@/components/ui/notice'
import { Spinner } from '@/components/ui/spinner'
import type { ConnectionReport } from '@/lib/engine/reports'
import type { Probe } from './use-probe'

interface ProbeViewProps {
  probe: Probe
  /** Shown before anything has been fetched. */
  idle: ReactNode
  children(report: ConnectionReport): ReactNode
}

/** The states that a connection test goes through: not asked, waiting, failed, shown, and out of date. */
export function ProbeView({ probe, idle, children }: ProbeViewProps) {
  const { result, loading, stale } = probe
  if (loading)
    return (
      <EmptyState
        icon={<Spinner />}
        title="Asking the API…"
        action={<Button onPress={probe.cancel}>Stop waiting</Button>}
      />
    )
  if (!result) return idle
  return (
    <>
      {stale && (
        <Warning
          action={
            <Button size="small" icon={<RefreshCw />} onPress={probe.fetch}>
              Refresh
            </Button>
          }
        >
          The settings have changed since this was fetched.
        </Warning>
      )}
      {result.ok ? (
        children(result.value)
      ) : (
        <div className="flex flex-1 flex-col gap-3 p-4">
          <ProblemNotice problem={result.problem} />
          <div className="flex gap-2">
            <Button onPress={probe.fetch}>Try again</Button>
          </div>
        </div>
      )}
    </>
  )
}
