import { hostname } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import type { TaskList } from 'graphile-worker'
import { createPool } from '../../database/pool'
import { Gate } from '../../engine/http/gate'
import { claimRun } from '../../store/attempts'
import { getDatabase } from '../../store/client'
import type { Notice } from '../../store/follow-up'
import { retentionOf } from '../../store/prune'
import type { Line } from '../../store/queue'
import { announceWorker, forgetWorkers } from '../../store/workers'
import { isRunning } from '../../system/is-running'
import { startChores } from './chores'
import { execute } from './execute'
import { notify } from './notify'
import { takeJobs } from './take-jobs'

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
  // The runs of a runner that was replaced count too.
  const room = new Gate(concurrency)
  async function takeRun(line: Line): Promise<void> {
    const attempt = await claimRun(line, name)
    if (attempt) await execute(attempt, leaving.signal)
  }
  const taskList: TaskList = {
    run: (line) => room.pass(new AbortController().signal, () => takeRun(line as Line)),
    notify: (notice) => notify(notice as Notice, leaving.signal),
  }
  const jobs = await takeJobs({ pgPool, concurrency, taskList }, forgetWorkers)
  const stopChores = startChores({
    retention,
    announce: () => announceWorker({ id: jobs.id, name, concurrency }),
    isDead(owner) {
      const [host, pid] = owner.split(':')
      return host === hostname() && !isRunning(Number(pid))
    },
  })
  return {
    async stop() {
      const stopped = Promise.all([jobs.stop(), stopChores()])
      await Promise.race([stopped, sleep(GRACE_MS, undefined, { ref: false })])
      leaving.abort()
      await stopped
      await forgetWorkers(jobs.id)
      await pgPool.end()
    },
  }
}
