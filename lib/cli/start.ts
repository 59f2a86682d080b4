import { spawn } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { dataDir } from '../database/data-dir'
import type { Database } from '../database/open'
import { listen } from '../server/listen'
import { loadNextApp } from '../server/next-app'
import { runShutdownTasks } from '../server/shutdown'
import { closeStore, getDatabase } from '../store/client'
import { failAbandonedRuns } from '../store/runs'

export interface StartOptions {
  port: number
  host: string
  /** Open the browser, when on a terminal. */
  open: boolean
  /** Serve the sources, with hot reloading. */
  dev?: boolean
}

const SHUTDOWN_MS = 10_000
// `npm start` passes on the Ctrl-C that the terminal has already sent here.
const ECHO_MS = 1000

/** Resolves once the app is serving. The process then runs until it gets a signal to stop. */
export async function start({ port, host, open, dev = false }: StartOptions): Promise<void> {
  const server = await listen(host, port)
  process.env.INLET_URL = server.url
  const preparing = prepareDatabase()
  try {
    const [database, handler] = await Promise.all([preparing, loadNextApp(server.url, dev)])
    server.serve(handler)
    stopOnSignal(async () => {
      await Promise.all([server.close(), runShutdownTasks()])
      await closeStore()
    })
    console.log(`\nInlet is running at ${server.url}\n\n${describe(database)}\n\nPress Ctrl-C to stop.`)
  } catch (error) {
    await Promise.allSettled([preparing, server.close()])
    await closeStore()
    throw error
  }
  if (open && process.stdout.isTTY) openBrowser(server.url)
}

async function prepareDatabase(): Promise<Database> {
  const database = await getDatabase()
  await failAbandonedRuns()
  return database
}

function describe({ embedded, url }: Database): string {
  if (!embedded) return '  Database  the Postgres server in DATABASE_URL\n  Connect   psql "$DATABASE_URL"'
  // Logs are kept and shared, so the password is shown only to a person.
  const address = process.stdout.isTTY
    ? url
    : `${url.replace(/:\w+@/, '@')}  (the password is in database.json in that folder)`
  return `  Database  embedded, in ${dataDir()}\n  Connect   psql ${address}`
}

function stopOnSignal(shutDown: () => Promise<void>): void {
  let askedAt: number | undefined
  const stop = async () => {
    if (askedAt !== undefined) {
      if (performance.now() - askedAt > ECHO_MS) process.exit(130)
      return
    }
    askedAt = performance.now()
    await Promise.race([shutDown(), sleep(SHUTDOWN_MS)]).catch(console.error)
    process.exit(0)
  }
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop)
}

function openBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' }
  spawn(openers[process.platform] ?? 'xdg-open', [url], { detached: true, stdio: 'ignore' })
    // A machine with no desktop has no opener, and the address is on the screen.
    .on('error', () => {})
    .unref()
}
