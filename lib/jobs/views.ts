import { latestRuns, type Run } from '../store/runs'
import type { RunSummary } from '../warehouse/run-sync'

/** A run as the browser gets it, whether with a page or as JSON. */
export interface RunView extends Omit<Run<RunSummary>, 'startedAt' | 'finishedAt'> {
  startedAt: string
  finishedAt: string | null
}

/** The newest run of each sync, of one source or of all, newest first. */
export async function latestRunViews(sourceId?: string): Promise<RunView[]> {
  return (await latestRuns<RunSummary>(sourceId)).map((run) => ({
    ...run,
    startedAt: run.startedAt.toISOString(),
    finishedAt: run.finishedAt?.toISOString() ?? null,
  }))
}
