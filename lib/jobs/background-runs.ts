// The builder's Run and Cancel buttons, which work in its own environment.
import { requestCancel } from '../store/queue'
import { builderEnvironmentOf, getSource } from '../store/sources'
import { enqueueRun } from './runs'

/** Queues a run of the saved version, and returns its id without waiting for it. */
export async function startRun(sourceId: string, sync: string, { full }: { full?: boolean } = {}): Promise<string> {
  return enqueueRun({ sourceId, sync, full, environment: builderEnvironmentOf(await getSource(sourceId)), alone: true })
}

/** Cancels one sync's runs in the builder's environment, or every run of a source. */
export async function cancelRuns(sourceId: string, sync?: string): Promise<void> {
  const environment = builderEnvironmentOf(await getSource(sourceId))
  await requestCancel(sync === undefined ? { sourceId } : { sourceId, sync, environment, backfillId: null })
}
