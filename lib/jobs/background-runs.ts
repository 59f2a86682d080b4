import { runToDestination } from '../destinations/run'
import type { Progress } from '../engine/reports'
import { InletError, toProblem } from '../model/errors'
import { syncOf } from '../model/source-file'
import { onShutdown } from '../server/shutdown'
import { getDatabase } from '../store/client'
import { createRun, finishRun, type RunEnding, updateRun } from '../store/runs'
import type { RunSummary } from '../warehouse/run-sync'
import { prepare } from './prepare'

interface Job {
  sourceId: string
  sync: string
  controller: AbortController
}

const PROGRESS_MILLISECONDS = 250

// Next bundles this module more than once, and every copy must see the same jobs.
const shared = globalThis as { inletJobs?: Set<Job> }
shared.inletJobs ??= new Set()
const jobs = shared.inletJobs

const jobsOf = (sourceId: string, sync?: string) =>
  [...jobs].filter((job) => job.sourceId === sourceId && (sync === undefined || job.sync === sync))

/** Starts a run of the saved version in this process, and returns its id without waiting for it. */
export async function startRun(sourceId: string, sync: string): Promise<string> {
  const { version, file, inputs } = await prepare(sourceId, { part: { sync } })
  const { pool } = await getDatabase()
  syncOf(file, sync)
  if (jobsOf(sourceId, sync).length > 0)
    throw new InletError({
      code: 'busy',
      message: `The sync "${sync}" is already running.`,
      fix: 'Wait for it, or cancel it.',
    })

  const job = { sourceId, sync, controller: new AbortController() }
  const { signal } = job.controller
  jobs.add(job)
  const { id } = await createRun({ sourceId, version, sync }).catch((error) => {
    jobs.delete(job)
    throw error
  })
  const recorded = withProgress(id, (onProgress) =>
    runToDestination(pool, file, sync, { ...inputs, signal, onProgress }),
  )
    .finally(() => jobs.delete(job))
    .then((ending) => finishRun(id, ending))
    .catch((error) => console.error(`The end of run ${id} could not be recorded: ${toProblem(error).message}`))
  const withdraw = onShutdown(() => {
    job.controller.abort()
    return recorded
  })
  void recorded.then(withdraw)
  return id
}

/** Cancels one sync's run, or all of a source's. */
export function cancelRuns(sourceId: string, sync?: string): void {
  for (const { controller } of jobsOf(sourceId, sync)) controller.abort()
}

/** Does the work, and stores its latest progress a few times a second, one write at a time. */
async function withProgress(
  runId: string,
  work: (onProgress: (progress: Progress) => void) => Promise<RunSummary>,
): Promise<RunEnding> {
  let progress: Progress | undefined
  let writing = false
  const timer = setInterval(async () => {
    if (!progress || writing) return
    writing = true
    // A lost update is made good by the next, and is no reason to fail the run.
    await updateRun(runId, { progress }).catch(() => {})
    writing = false
  }, PROGRESS_MILLISECONDS)
  try {
    const summary = await work((latest) => {
      progress = latest
    })
    return { status: 'succeeded', progress, summary }
  } catch (error) {
    const problem = toProblem(error)
    return { status: problem.code === 'cancelled' ? 'cancelled' : 'failed', progress, problem }
  } finally {
    clearInterval(timer)
  }
}
