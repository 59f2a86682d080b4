'use client'
import { RefreshCw } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { ProblemNotice, Warning } from '@/components/ui/notice'
import { Spinner } from '@/components/ui/spinner'
import type { Probe } from './use-probe'

interface ProbeViewProps<T> {
  probe: Probe<T>
  /** Shown before anything has been fetched. */
  idle: ReactNode
  /** A way out of a failure, beside trying again. */
  remedy?: ReactNode
  children(value: T): ReactNode
}

/** The states that every live result goes through: not asked, waiting, failed, shown, and out of date. */
export function ProbeView<T>({ probe, idle, remedy, children }: ProbeViewProps<T>) {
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
            {remedy}
          </div>
        </div>
      )}
    </>
  )
}
