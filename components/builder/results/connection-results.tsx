'use client'
import { ArrowRight, CircleCheck, CircleX, Plug } from 'lucide-react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { formatDuration } from '@/components/ui/format'
import { ProblemNotice } from '@/components/ui/notice'
import { PaneHeader } from '@/components/ui/pane'
import { keysAt } from '@/lib/builder/edit-yaml'
import type { ConnectionReport, Stage } from '@/lib/engine/reports'
import { useDraft } from '../draft'
import { useSelection } from '../use-selection'
import { ProbeView } from './probe-view'
import { useProbe } from './use-probe'

const STAGE_NAMES: Record<Stage['name'], string> = {
  dns: 'Find the host',
  connect: 'Connect',
  tls: 'Secure the line',
  auth: 'Authenticate',
  response: 'Read a response',
}

export function ConnectionResults({ connection }: { connection?: string }) {
  const probe = useProbe(connection)
  const passed = probe.result?.ok && probe.result.value.ok
  const idle = (
    <EmptyState icon={<Plug />} title="Check that Inlet can get in">
      Set the URL and the credentials, then test the connection. It reads one response and writes nothing.
    </EmptyState>
  )
  return (
    <>
      <PaneHeader>
        <h2 className="font-semibold">Connection test</h2>
        <Button variant={passed ? 'secondary' : 'primary'} size="small" isPending={probe.loading} onPress={probe.fetch}>
          Test connection
        </Button>
      </PaneHeader>
      <ProbeView probe={probe} idle={idle}>
        {(report) => <Report report={report} />}
      </ProbeView>
    </>
  )
}

function Report({ report }: { report: ConnectionReport }) {
  const [sync] = keysAt(useDraft().values, ['syncs'])
  const { select } = useSelection()
  return (
    <div className="flex flex-col gap-4 overflow-y-auto p-4">
      {report.stages.length > 0 && (
        <ol aria-label="Stages" className="divide-y rounded-lg border bg-surface shadow-control">
          {report.stages.map(({ name, ok, detail, milliseconds }) => (
            <li key={name} className="flex items-start gap-2.5 px-3 py-2.5">
              {ok ? (
                <CircleCheck role="img" aria-label="Passed" className="mt-0.75 text-good" />
              ) : (
                <CircleX role="img" aria-label="Failed" className="mt-0.75 text-bad" />
              )}
              <span className="w-32 shrink-0 font-medium">{STAGE_NAMES[name]}</span>
              <span className="line-clamp-2 min-w-0 flex-1 wrap-anywhere text-soft">{detail}</span>
              <span className="text-xs leading-5 text-faint tabular-nums">{formatDuration(milliseconds)}</span>
            </li>
          ))}
        </ol>
      )}
      {report.problem && <ProblemNotice problem={report.problem} />}
      {report.ok && (
        <div
          role="status"
          className="flex items-center justify-between gap-4 rounded-lg border border-accent/25 bg-accent-wash p-3"
        >
          <p className="font-medium">The connection works.</p>
          {sync && (
            <Button
              variant="primary"
              className="flex-row-reverse"
              icon={<ArrowRight />}
              onPress={() => select({ sync })}
            >
              Continue to {sync}
            </Button>
          )}
        </div>
      )}
    </div>
  )
}
