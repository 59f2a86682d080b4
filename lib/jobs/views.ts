import { latestRuns, type Run, type RunStatus } from '../store/runs'

/** A run as the builder gets it, whether with a page or as JSON. To the builder, a queued run is under way. */
export interface RunView
  extends Pick<Run, 'id' | 'sourceId' | 'version' | 'sync' | 'progress' | 'summary' | 'problem'> {
  status: Exclude<RunStatus, 'queued'>
  startedAt: string
  finishedAt: string | null
}

/** The newest run of each sync in the builder's environment, of one source or of all, newest first. */
export async function latestRunViews(sourceId?: string): Promise<RunView[]> {
  return (await latestRuns(sourceId)).map(({ id, sourceId, version, sync, progress, summary, problem, ...run }) => ({
    ...{ id, sourceId, version, sync, progress, summary, problem },
    status: run.status === 'queued' ? 'running' : run.status,
    startedAt: (run.startedAt ?? run.queuedAt).toISOString(),
    finishedAt: run.finishedAt?.toISOString() ?? null,
  }))
}
