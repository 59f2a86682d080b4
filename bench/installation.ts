// A throw-away Inlet for a benchmark. Its database is embedded, unless TEST_DATABASE_URL names a server.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { openServer } from '../lib/database/server'
import { packagePath } from '../lib/system/package-root'

export const PROGRAM = packagePath('bin', 'inlet.js')
export const server = process.env.TEST_DATABASE_URL

/** Points this process, and those that it starts, at a new data folder and database. */
export async function inNewInstallation<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'inlet-bench-'))
  const name = `inlet_bench_${process.pid}`
  const admin = server ? await openServer(server) : undefined
  await admin?.pool.query(`CREATE DATABASE ${name}`)
  process.env.INLET_DATA_DIR = folder
  process.env.DATABASE_URL = server ? Object.assign(new URL(server), { pathname: name }).href : ''
  try {
    return await work(folder)
  } finally {
    await admin?.pool.query(`DROP DATABASE ${name} WITH (FORCE)`)
    await admin?.close()
    rmSync(folder, { recursive: true, force: true })
  }
}

/** Starts a server, and waits for the line in which it gives its URL. */
export async function startServer(...args: string[]) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  const exited = once(child, 'exit')
  for await (const line of createInterface(child.stdout)) {
    const url = /running at (\S+)/.exec(line)?.[1]
    if (!url) continue
    child.stdout.resume()
    const stop = async () => {
      child.kill()
      await exited
    }
    return { url, pid: child.pid, stop }
  }
  throw new Error(`${args.join(' ')} did not start.`)
}

/** The web app, with its owner's cookie. */
export async function startApp() {
  const app = await startServer(PROGRAM, 'start', '--port', '0')
  const { headers } = await fetch(`${app.url}/api/auth/set-up`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ name: 'Owner', email: 'owner@example.com', password: randomUUID() }),
  })
  const cookies = headers.getSetCookie().map((each) => each.split(';')[0])
  return { ...app, cookie: cookies.join('; ') }
}
