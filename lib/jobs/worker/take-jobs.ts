// graphile-worker gives up for good if it cannot record the end of a job, as when the database restarts just then.
// So each of its runners is followed by another, while the tasks of the old one go on.
import { EventEmitter, once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { Logger, type Runner, type RunnerOptions, run } from 'graphile-worker'
import { QUEUE_SCHEMA } from '../../store/queue'

const RESTART_MS = 1000

type Options = Pick<RunnerOptions, 'pgPool' | 'concurrency' | 'taskList'>

export interface JobTaker {
  /** What the jobs that it now takes are locked by. */
  readonly id: string
  /** Resolves once all its tasks have ended. */
  stop(): Promise<void>
}

/** `onReplaced` is given each id that is no longer in use. */
export async function takeJobs(options: Options, onReplaced: (id: string) => Promise<void>): Promise<JobTaker> {
  const stopping = new AbortController()
  const { signal } = stopping
  const runners = new Set<Runner>()
  let current = await startRunner(options, runners)

  async function keepRunning(): Promise<void> {
    const stopped = once(signal, 'abort')
    for (;;) {
      await Promise.race([current.gaveUp, stopped])
      if (!(await sleep(RESTART_MS, true, { signal }).catch(() => false))) return
      const old = current
      current = await startRunner(options, runners).catch(() => old)
      // If this fails, the old id falls silent and is forgotten later.
      if (current !== old) await onReplaced(old.id).catch(() => {})
    }
  }

  const running = keepRunning()
  return {
    get id() {
      return current.id
    },
    async stop() {
      stopping.abort()
      await running
      // One that has given up refuses to stop a second time.
      await Promise.all([...runners].map((runner) => runner.stop().catch(() => runner.promise)))
    },
  }
}

async function startRunner(options: Options, runners: Set<Runner>): Promise<{ id: string; gaveUp: Promise<unknown> }> {
  const events = new EventEmitter()
  const [created, gaveUp] = [once(events, 'pool:create'), once(events, 'pool:gracefulShutdown')]
  const runner = await run({
    ...options,
    events,
    schema: QUEUE_SCHEMA,
    noHandleSignals: true,
    noPreparedStatements: true,
    parsedCronItems: [],
    // Unless they are batched, a failure of these writes is an unhandled rejection, which ends the process.
    preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } },
    logger: new Logger(() => (level, message) => {
      if (String(level) === 'error') console.error(message.split('\n')[0])
    }),
  })
  runners.add(runner)
  const forget = () => runners.delete(runner)
  runner.promise.then(forget, forget)
  const [{ workerPool }] = await created
  return { id: workerPool.id, gaveUp }
}
