'use client'
import { DestinationResults } from '@/components/destination/destination-results'
import { SourceBar } from '@/components/shell/source-bar'
import type { RunView } from '@/lib/jobs/views'
import { DraftProvider, type SavedSource, useDraft } from './draft'
import { Editor } from './editor'
import { Outline } from './outline'
import { PickingProvider } from './picking'
import { ConnectionResults } from './results/connection-results'
import { PreviewProvider } from './results/preview'
import { ReviewedRun } from './results/reviewed-run'
import { SyncResults } from './results/sync-results'
import { SaveControls } from './save-controls'
import { useRuns } from './use-runs'
import { useSelection } from './use-selection'
import { WithheldProvider } from './withheld'

export function Builder({ source, runs }: { source: SavedSource; runs: RunView[] }) {
  return (
    <DraftProvider source={source}>
      <SourceBar source={source} current="build" actions={<SaveControls />} />
      <WithheldProvider>
        <PreviewProvider>
          <Panes initialRuns={runs} />
        </PreviewProvider>
      </WithheldProvider>
    </DraftProvider>
  )
}

function Panes({ initialRuns }: { initialRuns: RunView[] }) {
  const { source } = useDraft()
  const runs = useRuns(initialRuns)
  const { sync, call, connection, page } = useSelection()
  const part = { sync, connection, page }
  return (
    <main className="flex min-h-0 flex-1 overflow-x-auto">
      <Outline selected={part} runs={runs.latest} />
      <PickingProvider key={call?.join()}>
        <Editor {...part} />
        <section aria-label="Results" className="flex min-w-96 flex-1 flex-col">
          {page === 'destination' ? (
            <DestinationResults />
          ) : sync === undefined ? (
            <ConnectionResults key={connection} connection={connection} />
          ) : (
            <>
              <SyncResults />
              <ReviewedRun sourceId={source.id} {...runs.of(sync)} />
            </>
          )}
        </section>
      </PickingProvider>
    </main>
  )
}
