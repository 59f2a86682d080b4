import { setTimeout as sleep } from 'node:timers/promises'
import { runToDestination } from '../../destinations/run'
import { InletError, toProblem } from '../../model/errors'
import { type Attempt, beat, finishRun, handOn, type RunEnding, saveDetails } from '../../store/attempts'
import { getDatabase } from '../../store/client'
import { HANDED_ON } from '../../warehouse/queued-runs'
import type { RunSummary } from '../../warehouse/run-sync'
import { paramsOf } from '../plan-run'
import { prepare } from '../prepare'
import { Recorder } from './recorder'

const BEAT_MS = 250
const DETAILS_EVERY_BEATS = 8
const MOST_TAKEOVERS = 3

const DEADLY = new InletError({
  code: 'limit',
  message: `${MOST_TAKEOVERS} workers in turn died or froze during this run, so it was given up.`,
  fix: "See the workers' logs, and whether they have enough memory.",
})

/** Takes a claimed run to its end, or hands it on if the worker is `leaving`. */
export async function execute(run: Attempt, leaving: AbortSignal): Promise<void> {
  const controller = new AbortController()
  const { signal } = controller
  const recorder = new Recorder()
  const leave = () => controller.abort(HANDED_ON)
  leaving.addEventListener('abort', leave)
  // A run that is not to go on still takes the lease, to shut out its last worker and to learn if that one published.
  if (run.cancelling) controller.abort()
  else if (run.takeovers >= MOST_TAKEOVERS) controller.abort(DEADLY)
  else if (leaving.aborted) leave()

  const done = new AbortController()
  const beating = keepAlive(run, recorder, controller, done.signal)
  const ending = await load(run, recorder, signal).then(
    (summary): RunEnding => ({ status: 'succeeded', summary }),
    (error): RunEnding => {
      const problem = toProblem(signal.reason === DEADLY ? DEADLY : error)
      return { status: problem.code === 'cancelled' ? 'cancelled' : 'failed', problem }
    },
  )
  leaving.removeEventListener('abort', leave)
  done.abort()
  await beating
  // If either write fails, the run falls silent and is taken over.
  if (ending.status !== 'succeeded' && signal.reason === HANDED_ON) await handOn(run)
  else await finishRun(run, { ...ending, progress: recorder.progress }, recorder.details())
}

async function load(run: Attempt, recorder: Recorder, signal: AbortSignal): Promise<RunSummary> {
  const { id, sourceId, sync, environment, version } = run
  const { file, inputs } = await prepare(sourceId, { part: { sync }, environment, version, params: paramsOf(run) })
  return runToDestination((await getDatabase()).pool, file, sync, {
    ...inputs,
    ...(run.time ? { time: run.time } : { date: run.date ?? undefined }),
    queued: { id, isTakenOver: run.attempt > 1, isSideBySide: run.isSideBySide },
    full: run.full,
    savesState: run.backfillId === null,
    signal,
    tap: recorder.requests,
    onState: recorder.onState,
    onProgress: recorder.onProgress,
  })
}

async function keepAlive(
  run: Attempt,
  recorder: Recorder,
  controller: AbortController,
  done: AbortSignal,
): Promise<void> {
  for (let beats = 1; await sleep(BEAT_MS, true, { signal: done }).catch(() => false); beats++) {
    // A lost update is made good by the next, and is no reason to fail the run.
    const answer = await beat(run, recorder.progress).catch(() => 'go on')
    if (answer !== 'go on') controller.abort(answer === 'lost' ? HANDED_ON : undefined)
    const details = beats % DETAILS_EVERY_BEATS === 2 && recorder.detailsIfChanged()
    if (details) await saveDetails(run, details).catch(() => {})
  }
}
