import { EventEmitter } from 'node:events'
import { hostname } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { Logger, run, type WorkerEvents } from 'graphile-worker'
import { isRunning } from '../../database/is-running'
import { createPool } from '../../database/pool'
import { claimRun } from '../../store/attempts'
import { getDatabase } from '../../store/client'
import type { Notice } from '../../store/follow-up'
import { retentionOf } from '../../store/prune'
import { type Line, QUEUE_SCHEMA } from '../../store/queue'
import { announceWorker, forgetWorkers } from '../../store/workers'
import { startChores } from './chores'
import { execute } from './execute'
import { notify } from './notify'

/** How long a stopping worker lets its runs finish before it hands them on. */
const GRACE_MS = 2000

export interface RunningWorker {
  /** Resolves once each of its runs has ended or been handed on. */
  stop(): Promise<void>
}

export async function startWorker(concurrency: number): Promise<RunningWorker> {
  const retention = retentionOf(process.env)
  const database = await getDatabase()
  const name = `${hostname()}:${process.pid}`
  const leaving = new AbortController()
  // A pool of its own, so that busy loads cannot keep the queue waiting for a connection.
  const pgPool = createPool({ ...database.pool.options, password: database.pool.options.password, max: 4 })
  const events: WorkerEvents = new EventEmitter()
  const created = new Promise<string>((resolve) =>
    events.once('pool:create', ({ workerPool }) => resolve(workerPool.id)),
  )
  const runner = await run({
    pgPool,
    events,
    concurrency,
    schema: QUEUE_SCHEMA,
    noHandleSignals: true,
    noPreparedStatements: true,
    parsedCronItems: [],
    logger: new Logger(() => (level, message) => {
      if (String(level) === 'error') console.error(message.split('\n')[0])
    }),
    taskList: {
      async run(line) {
        const attempt = await claimRun(line as Line, name)
        if (attempt) await execute(attempt, leaving.signal)
      },
      notify: (notice) => notify(notice as Notice, leaving.signal),
    },
  })
  const id = await created
  const stopChores = startChores({
    retention,
    announce: () => announceWorker({ id, name, concurrency }),
    isDead(owner) {
      const [host, pid] = owner.split(':')
      return host === hostname() && !isRunning(Number(pid))
    },
  })
  return {
    async stop() {
      const stopped = Promise.all([runner.stop(), stopChores()])
      await Promise.race([stopped, sleep(GRACE_MS, undefined, { ref: false })])
      leaving.abort()
      await stopped
      await forgetWorkers(id)
      await pgPool.end()
    },
  }
}
