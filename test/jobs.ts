import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { loadKey } from '../lib/crypto/key'
import { addSource } from '../lib/jobs/save-sources'
import { closeStore, getDatabase, openStore } from '../lib/store/client'
import { countRuns, getRun } from '../lib/store/runs'
import { packagePath } from '../lib/system/package-root'
import { createTestDatabase } from './database'

export function useStore() {
  beforeAll(async () => openStore(await createTestDatabase()), 60_000)
  afterAll(closeStore)
}

export const until = <T>(read: () => T, timeout = 40_000) => expect.poll(read, { timeout, interval: 30 })
export const untilIdle = (timeout?: number) => until(() => countRuns(), timeout).toEqual({ queued: 0, running: 0 })
export const select = async (sql: string) => (await (await getDatabase()).pool.query(sql)).rows

export async function ended(id: string) {
  await until(async () => (await getRun(id))?.finishedAt).toBeTruthy()
  return getRun(id)
}

/** YAML reads JSON, so a test can give its source as data. */
export const store = (source: object, secrets = {}) => addSource(JSON.stringify(source), secrets)

/** A real `inlet worker`, for the length of one test. */
export async function spawnWorker(...options: string[]) {
  loadKey()
  const env = { ...process.env, DATABASE_URL: (await getDatabase()).url }
  const child = spawn(process.execPath, [packagePath('bin', 'inlet.js'), 'worker', ...options], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')
  onTestFinished(async () => {
    child.kill('SIGKILL')
    await exited
  })
  await Promise.race([once(child.stdout, 'data'), exited.then(() => Promise.reject(new Error('The worker ended.')))])
  return Object.assign(child, { exited })
}
