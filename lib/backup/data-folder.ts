import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { lock } from 'proper-lockfile'
import { readAccess } from '../embedded/access'
import { requestLease } from '../embedded/lease'
import { InletError } from '../model/errors'
import { codeOf } from '../system/files'
import { isRunning } from '../system/is-running'

export const CLUSTER = 'postgres'
export const clusterOf = (folder: string) => join(folder, CLUSTER)

export function requireDatabase(folder: string): void {
  if (existsSync(clusterOf(folder))) return
  throw new InletError({
    code: 'usage',
    message: `There is no embedded database in ${folder}.`,
    fix: 'Set INLET_DATA_DIR to the data folder.',
  })
}

/** Removes `path` when `work` ends, or when the process does. */
export async function removingAfter<T>(path: string, work: () => Promise<T>): Promise<T> {
  const remove = () => rmSync(path, { recursive: true, force: true, maxRetries: 3 })
  process.once('exit', remove)
  try {
    return await work()
  } finally {
    process.off('exit', remove)
    remove()
  }
}

/** Lends a private folder on the data folder's disk, so that a rename can put its contents in place. */
export function withScratch<T>(folder: string, work: (scratch: string) => Promise<T>): Promise<T> {
  for (const name of readdirSync(folder)) {
    const owner = /^scratch-(\d+)-\w{6}$/.exec(name)?.[1]
    if (owner && !isRunning(Number(owner))) rmSync(join(folder, name), { recursive: true, force: true })
  }
  const scratch = mkdtempSync(join(folder, `scratch-${process.pid}-`))
  return removingAfter(scratch, () => work(scratch))
}

/** Holds the database's lock, so that nothing can start it. `work` calls `confirm` before its last step. */
export async function whileStopped<T>(folder: string, work: (confirm: () => Promise<void>) => Promise<T>): Promise<T> {
  const inUse = new InletError({
    code: 'busy',
    message: `The embedded database in ${folder} is in use. Nothing was changed.`,
    fix: 'Stop Inlet, its workers and any psql, and run this again.',
  })
  let lost = false
  async function confirm(): Promise<void> {
    const access = readAccess(folder)
    const answer = access?.pid ? await requestLease(access.port, access.password) : 'absent'
    if (typeof answer !== 'string') answer.destroy()
    if (lost || answer !== 'absent') throw inUse
  }

  await confirm()
  const release = await lock(clusterOf(folder), {
    realpath: false,
    stale: 5000,
    update: 1000,
    // Long enough for the lock of a killed database to expire.
    retries: { retries: 14, factor: 1, minTimeout: 500 },
    onCompromised: () => {
      lost = true
    },
  }).catch((error) => Promise.reject(codeOf(error) === 'ELOCKED' ? inUse : error))
  try {
    return await work(confirm)
  } finally {
    if (!lost) await release()
  }
}
