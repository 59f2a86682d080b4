import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import { decrypt, encrypt } from '../crypto/cipher'
import { loadKey } from '../crypto/key'
import type { Commons } from '../engine/commons'
import { prepareBookkeeping } from './bookkeeping'
import { queryRecords } from './query'
import { sandboxedRecords } from './sandbox/queries'
import { explainDatabaseError, inTransaction } from './sql'

const LOCK_SECONDS = 15
const POLL_MS = 50
const SAVE_ATTEMPTS = 30

export const tokenContextOf = (id: string) => ['token', id]

export const recordsReader = (sandboxed?: boolean) => (sandboxed ? sandboxedRecords : queryRecords)

/** Tokens and rate limits, kept in the database so that every process sees the same. */
export function databaseCommons(openPool: () => Promise<pg.Pool>, { sandboxed = false } = {}): Commons {
  let opening: Promise<pg.Pool> | undefined
  const explained = (error: unknown) => Promise.reject(explainDatabaseError(error))
  const ready = () => {
    opening ??= openPool().then((pool) => prepareBookkeeping(pool).then(() => pool, explained))
    return opening
  }
  return {
    withToken: async (id, work) => withToken(await ready(), id, work),
    sandboxed,
    query: async (...query) => recordsReader(sandboxed)(await ready(), ...query),
    takeSlot: async (id, slots, spanMs) => takeSlot(await ready(), id, slots, spanMs).catch(explained),
  }
}

/** The lock is a column and not a transaction, because its holder waits for HTTP. It lapses if the holder dies. */
async function withToken<T>(
  pool: pg.Pool,
  id: string,
  work: (stored: string | undefined, save: (text: string) => Promise<void>) => Promise<T>,
): Promise<T> {
  const key = loadKey()
  const holder = randomUUID()
  const lock = () =>
    pool.query<{ ciphertext: string | null }>(
      `INSERT INTO _inlet.tokens AS t (id, locked_by, locked_until) VALUES ($1, $2, clock_timestamp() + $3 * interval '1 second')
       ON CONFLICT (id) DO UPDATE SET locked_by = $2, locked_until = excluded.locked_until
         WHERE t.locked_by IS NULL OR t.locked_by = $2 OR t.locked_until < clock_timestamp()
       RETURNING ciphertext`,
      [id, holder, LOCK_SECONDS],
    )
  let entry = (await lock()).rows[0]
  while (!entry) entry = (await sleep(POLL_MS).then(lock)).rows[0]
  let renewing: Promise<unknown> | undefined
  const heartbeat = setInterval(
    () => {
      renewing = lock().catch(() => {})
    },
    (LOCK_SECONDS * 1000) / 3,
  )

  // A rotated token exists nowhere else, so a database that is restarting is waited for.
  async function save(text: string): Promise<void> {
    const values = [id, encrypt(key, text, tokenContextOf(id))]
    for (let attempt = 1; ; attempt++) {
      try {
        await pool.query('UPDATE _inlet.tokens SET ciphertext = $2 WHERE id = $1', values)
        return
      } catch (error) {
        if (attempt === SAVE_ATTEMPTS) throw explainDatabaseError(error)
        await sleep(1000)
      }
    }
  }

  try {
    return await work(entry.ciphertext === null ? undefined : decrypt(key, entry.ciphertext, tokenContextOf(id)), save)
  } finally {
    clearInterval(heartbeat)
    await renewing
    await pool
      .query('UPDATE _inlet.tokens SET locked_by = NULL WHERE id = $1 AND locked_by = $2', [id, holder])
      .catch(() => {})
  }
}

function takeSlot(pool: pg.Pool, id: string, slots: number, spanMs: number): Promise<number> {
  return inTransaction(pool, async (client) => {
    await client.query('SELECT pg_advisory_xact_lock(7171, hashtext($1))', [id])
    const { rows } = await client.query<{ wait: number }>(
      `WITH now AS (SELECT clock_timestamp() AS time),
         expired AS (DELETE FROM _inlet.rate_slots USING now WHERE id = $1 AND free_at <= time),
         blocking AS (SELECT free_at FROM _inlet.rate_slots, now WHERE id = $1 AND free_at > time ORDER BY free_at DESC OFFSET $2 - 1 LIMIT 1),
         taken AS (INSERT INTO _inlet.rate_slots SELECT $1, time + $3 * interval '1 millisecond' FROM now WHERE NOT EXISTS (SELECT FROM blocking))
       SELECT ceil(extract(epoch FROM free_at - time) * 1000)::float8 AS wait FROM blocking, now`,
      [id, slots, spanMs],
    )
    return rows[0]?.wait ?? 0
  })
}
