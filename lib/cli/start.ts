import { spawn } from 'node:child_process'
import { requireSetUpToken } from '../access/set-up'
import { hasUsers } from '../access/users'
import type { Database } from '../database/open'
import { gate } from '../server/gate'
import { listen } from '../server/listen'
import { loadNextApp } from '../server/next-app'
import { closeStore, getDatabase } from '../store/client'
import { dataDir } from '../system/data-dir'
import { readPublicUrl } from '../system/public-url'
import { stopOnSignal } from './stop-on-signal'
import { superviseWorker } from './supervise-worker'

export interface StartOptions {
  port: number
  host: string
  /** Open the browser, when on a terminal. */
  open: boolean
  /** Serve the sources, with hot reloading. */
  dev?: boolean
}

/** Resolves once the app is serving. The process then runs until it gets a signal to stop. */
export async function start({ port, host, open, dev = false }: StartOptions): Promise<void> {
  const server = await listen(host, port)
  process.env.INLET_URL = server.url
  const preparing = getDatabase()
  try {
    const [database, handler] = await Promise.all([preparing, loadNextApp(server.url, dev)])
    const token = server.exposed ? requireSetUpToken() : undefined
    const invitation = token && !(await hasUsers()) ? invite(server.url, token) : ''
    server.serve(gate(handler))
    const stopWorker = superviseWorker()
    stopOnSignal(async () => {
      // First, since a run of the demo source needs this server.
      await stopWorker()
      await server.close()
      await closeStore()
    })
    console.log(`\nInlet is running at ${server.url}\n\n${describe(database)}\n\n${invitation}Press Ctrl-C to stop.`)
  } catch (error) {
    await Promise.allSettled([preparing, server.close()])
    await closeStore()
    throw error
  }
  if (open && process.stdout.isTTY) openBrowser(server.url)
}

function describe({ embedded, url }: Database): string {
  if (!embedded) return '  Database  the Postgres server in DATABASE_URL\n  Connect   psql "$DATABASE_URL"'
  // Logs are kept and shared, so the password is shown only to a person.
  const address = process.stdout.isTTY
    ? url
    : `${url.replace(/:\w+@/, '@')}  (the password is in database.json in that folder)`
  return `  Database  embedded, in ${dataDir()}\n  Connect   psql ${address}`
}

function invite(url: string, token: string): string {
  const link = `${readPublicUrl()?.origin ?? url}/sign-in?token=${token}`
  return `Create the owner's account with this one-time token:\n\n  Token     ${token}\n  Link      ${link}\n\n`
}

function openBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' }
  spawn(openers[process.platform] ?? 'xdg-open', [url], { detached: true, stdio: 'ignore' })
    // A machine with no desktop has no opener, and the address is on the screen.
    .on('error', () => {})
    .unref()
}
