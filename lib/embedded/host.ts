// The database process. It belongs to no one Inlet process: any may start it, and it ends after its last client.
import { randomBytes, randomInt } from 'node:crypto'
import { once } from 'node:events'
import type { AddressInfo, Server } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import lockfile from 'proper-lockfile'
import { messageOf } from '../model/errors'
import { codeOf } from '../system/files'
import { readAccess, writeAccess } from './access'
import { Bridge } from './bridge'
import { maintain } from './maintenance'
import { SharedSession } from './shared-session'

export type HostReport = { state: 'ready' | 'locked' } | { state: 'failed'; reason: string }

const MAINTENANCE_MS = 60_000
const FIRST_CLIENT_MS = 10_000
const DRAIN_MS = 500

async function listen(server: Server, wanted: number): Promise<number> {
  try {
    await once(server.listen(wanted, '127.0.0.1'), 'listening')
  } catch {
    await once(server.listen(0, '127.0.0.1'), 'listening')
  }
  return (server.address() as AddressInfo).port
}

async function host(folder: string): Promise<void> {
  const cluster = join(folder, 'postgres')
  await lockfile.lock(cluster, {
    realpath: false,
    stale: 5000,
    update: 1000,
    retries: { retries: 10, factor: 1, minTimeout: 100 },
    // Someone else may now be writing, so not even a clean shutdown is safe.
    onCompromised: () => process.kill(process.pid, 'SIGKILL'),
  })
  const before = readAccess(folder)
  const password = before?.password ?? randomBytes(24).toString('hex')
  const session = await SharedSession.open(cluster)
  const bridge = await Bridge.create(session, password)
  // Below the ports that systems give to outgoing connections, so that it is likely to be free next time.
  const port = await listen(bridge.server, before?.port ?? randomInt(20_000, 32_000))
  writeAccess(folder, { port, password, pid: process.pid })

  const tidy = () => maintain(session).catch(console.error)
  let stopping: Promise<void> | undefined
  const stop = async () => {
    bridge.server.close()
    // Short commands never reach the timer.
    await tidy()
    await session.close()
    writeAccess(folder, { port, password })
    process.exit(0)
  }
  const stopIfUnused = () => {
    if (bridge.leases.size + bridge.connections.size === 0) stopping ??= stop()
  }
  bridge.on('left', stopIfUnused)
  // The last Inlet process to leave waits for the shutdown, so that the folder is at rest when it returns.
  bridge.afterLease = async () => {
    if (bridge.leases.size === 0 && !stopping) await sleep(DRAIN_MS)
    await stopping
  }
  process.on('SIGTERM', () => {
    stopping ??= stop()
  })
  setTimeout(stopIfUnused, FIRST_CLIENT_MS)
  setInterval(tidy, MAINTENANCE_MS)
}

function report(message: HostReport): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve))
}

// Every file of the database is private, even in a data folder that is not.
process.umask(0o077)
process.title = 'inlet-database'
try {
  await host(process.argv[2] ?? '')
  await report({ state: 'ready' })
} catch (error) {
  const locked = codeOf(error) === 'ELOCKED'
  if (!locked) console.error(error)
  await report(locked ? { state: 'locked' } : { state: 'failed', reason: messageOf(error) })
  process.exit(1)
}
