import { expect, onTestFinished, test, vi } from 'vitest'
import { until, useStore } from '../../test/jobs'
import { getDatabase } from '../store/client'
import { listWorkers } from '../store/workers'
import { isRunning } from '../system/is-running'
import { superviseWorker } from './supervise-worker'

useStore()

const newestPid = async () => Number((await listWorkers()).at(-1)?.name.split(':')[1] ?? 0)

test("the app's worker is started again when it dies, and goes when it is stopped", async () => {
  vi.stubEnv('DATABASE_URL', (await getDatabase()).url)
  const stop = superviseWorker()
  onTestFinished(stop)
  await until(newestPid).toBeGreaterThan(0)
  const first = await newestPid()
  process.kill(first, 'SIGKILL')
  await until(newestPid).not.toBeOneOf([0, first])
  const second = await newestPid()
  await stop()
  expect(await newestPid()).not.toBe(second)
  expect(isRunning(second)).toBe(false)
}, 120_000)
