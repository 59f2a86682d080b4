'use client'
import { ArrowRight, Plug } from 'lucide-react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { ProblemNotice } from '@/components/ui/notice'
import { PaneHeader } from '@/components/ui/pane'
import { StageList } from '@/components/ui/stage-list'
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
      <StageList stages={report.stages} names={STAGE_NAMES} />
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
