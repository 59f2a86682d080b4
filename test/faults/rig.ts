import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { openEmbedded } from '../../lib/database/embedded'
import { readAccess } from '../../lib/embedded/access'
import { createDataFolder, createTestDatabase } from '../database'

/** A database of its own for fault rounds, and a way to crash it. `restart` is a program that crashes and starts its server. */
export async function openRig(restart?: string) {
  const isServer = Boolean(process.env.TEST_DATABASE_URL)
  const folder = isServer ? mkdtempSync(join(tmpdir(), 'inlet-test-')) : createDataFolder()
  const database = await (isServer ? createTestDatabase() : openEmbedded(folder))
  const counts: Record<string, number> = {}
  let crashing: Promise<unknown> | undefined
  let undisturbed = 0

  async function query(sql: string): Promise<{ line: string }[]> {
    for (const deadline = Date.now() + 60_000; ; await sleep(100)) {
      const result = await database.pool.query(sql).catch((error: Error) => error)
      if (!(result instanceof Error)) return result.rows
      if (Date.now() > deadline || /^42/.test((result as { code?: string }).code ?? '')) throw result
    }
  }

  async function crash() {
    const others = 'pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()'
    if (restart) await promisify(execFile)(restart)
    else if (isServer) await query(`SELECT pg_terminate_backend(pid) FROM ${others}`)
    else process.kill(readAccess(folder)?.pid as number, 'SIGKILL')
    // The pool finds out which of its connections are dead.
    await sleep(200)
    await query('SELECT 1')
  }

  return {
    folder,
    pool: database.pool,
    env: { INLET_DATA_DIR: folder, DATABASE_URL: isServer ? database.url : '' },
    query,
    counts,
    count(what: string) {
      counts[what] = (counts[what] ?? 0) + 1
    },
    /** False if it cannot be crashed just now. */
    crashDatabase(): boolean {
      if (crashing || undisturbed > 0) return false
      crashing = crash().finally(() => {
        crashing = undefined
      })
      return true
    },
    /** For work that no other round may disturb. */
    async inPeace<T>(work: () => Promise<T>): Promise<T> {
      undisturbed++
      try {
        await crashing
        return await work()
      } finally {
        undisturbed--
      }
    },
    recovered: () => crashing,
    async close() {
      await crashing
      await database.close()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
export type Rig = Awaited<ReturnType<typeof openRig>>
