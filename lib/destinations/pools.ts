import { createHash } from 'node:crypto'
import type pg from 'pg'
import { serverPool } from '../database/server'
import { processWide } from '../system/process-wide'

const LINGER_MS = 30_000

interface Entry {
  pool: pg.Pool
  users: number
  closing?: NodeJS.Timeout
}

export interface Borrowed {
  pool: pg.Pool
  giveBack(): void
}

const entries = processWide('destination pools', () => new Map<string, Entry>())

/** One pool for each server and login, closed a while after its last use. An idle one keeps no process alive. */
export function borrowPool({ password, ...config }: pg.PoolConfig & { password: string }): Borrowed {
  const key = createHash('sha256')
    .update(JSON.stringify([config, password]))
    .digest('hex')
  // As a function, so that an empty one does not make pg send PGPASSWORD or what is in ~/.pgpass.
  const open = () => serverPool({ ...config, password: () => password, allowExitOnIdle: true })
  const entry = entries.get(key) ?? { pool: open(), users: 0 }
  entries.set(key, entry)
  clearTimeout(entry.closing)
  entry.users++
  return {
    pool: entry.pool,
    giveBack() {
      if (--entry.users > 0) return
      entry.closing = setTimeout(() => {
        entries.delete(key)
        void entry.pool.end()
      }, LINGER_MS).unref()
    },
  }
}
