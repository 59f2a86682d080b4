import { spawn } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import type { Socket } from 'node:net'
import { join } from 'node:path'
import { InletError, messageOf } from '../model/errors'
import { isRunning } from '../system/is-running'
import { packagePath } from '../system/package-root'
import { type Access, readAccess } from './access'
import type { HostReport } from './host'
import { requestLease } from './lease'

export interface Attachment {
  access: Access
  lease: Socket
}

const PATIENCE_MS = 60_000

const logFile = (folder: string) => join(folder, 'database.log')

/** Takes a lease on the folder's database process, starting one if there is none. */
export async function attach(folder: string): Promise<Attachment> {
  const deadline = performance.now() + PATIENCE_MS
  try {
    for (let started = false; started || performance.now() < deadline; ) {
      const access = readAccess(folder)
      const lease = access?.pid ? await requestLease(access.port, access.password) : 'absent'
      if (access && typeof lease !== 'string') return { access, lease }
      if (started && performance.now() > deadline) break
      // A suspended process lets its lock go stale, but will write again when it wakes.
      if (lease === 'silent' && access?.pid && isRunning(access.pid)) continue
      started = await startHost(folder)
    }
  } catch (error) {
    throw new InletError({
      code: 'database',
      message: `The embedded database in ${folder} did not start: ${messageOf(error)}.`,
      fix: `Check that the folder is writable and the disk is not full. Details are in ${logFile(folder)}.`,
    })
  }
  throw new InletError({
    code: 'database',
    message: `The embedded database in ${folder} is held by a process that does not answer.`,
    fix: 'Stop the other Inlet (it may be suspended, or in another container), or set INLET_DATA_DIR to another folder.',
  })
}

/** False when another process holds the lock. */
async function startHost(folder: string): Promise<boolean> {
  const log = openSync(logFile(folder), 'a', 0o600)
  // Detached, so that Ctrl-C in this terminal does not take the database from other processes.
  const child = spawn(process.execPath, [packagePath('dist', 'database-host.js'), folder], {
    cwd: folder,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', log, log, 'ipc'],
    env: { ...process.env, NODE_OPTIONS: '' },
  })
  closeSync(log)
  const report = await new Promise<HostReport>((resolve, reject) => {
    child.once('message', (message) => resolve(message as HostReport)).once('error', reject)
    child.once('disconnect', () => resolve({ state: 'failed', reason: 'its process ended' }))
  })
  if (child.connected) child.disconnect()
  child.unref()
  if (report.state === 'failed') throw new Error(report.reason)
  return report.state === 'ready'
}
