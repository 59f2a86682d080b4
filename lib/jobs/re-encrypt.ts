import type pg from 'pg'
import { type Context, decrypt, encrypt } from '../crypto/cipher'
import type { Key } from '../crypto/key'
import { draftContextOf } from '../store/drafts'
import { secretContextOf } from '../store/secrets'
import { tokenContextOf } from '../warehouse/commons'
import type { Queryable } from '../warehouse/sql'
import { stateContextOf } from '../warehouse/state'

interface Place {
  table: string
  column: string
  keys: string[]
  contextOf(...keys: string[]): Context
}

/** Every column that holds ciphertexts. */
const PLACES: Place[] = [
  { table: '_inlet_app.secrets', column: 'ciphertext', keys: ['source_id', 'name'], contextOf: secretContextOf },
  { table: '_inlet_app.drafts', column: 'ciphertext', keys: ['source_id'], contextOf: draftContextOf },
  { table: '_inlet.tokens', column: 'ciphertext', keys: ['id'], contextOf: tokenContextOf },
  { table: '_inlet.syncs', column: 'state', keys: ['id'], contextOf: stateContextOf },
  { table: '_inlet.syncs', column: 'checkpoint', keys: ['id'], contextOf: stateContextOf },
  { table: '_inlet.positions', column: 'value', keys: ['sync_id', 'id'], contextOf: stateContextOf },
]

/**
 * Brings every stored ciphertext under `key`. Each row is swapped alone, and only if it is still what was read,
 * so a crash leaves every row readable and a value written meanwhile is never overwritten.
 */
export async function reEncrypt(pool: pg.Pool, key: Key): Promise<{ changed: number; unreadable: string[] }> {
  let changed = 0
  const unreadable = new Set<string>()
  for (const place of PLACES) {
    if (!(await exists(pool, place))) continue
    const { table, column, keys } = place
    const isRow = keys.map((name, index) => `${name} = $${index + 3}`).join(' AND ')
    for (let overtaken = true; overtaken; ) {
      overtaken = false
      const { rows } = await pool.query<{ old: string; ids: string[] }>(
        `SELECT ${column} AS old, ARRAY[${keys}]::text[] AS ids FROM ${table}
         WHERE ${column} LIKE 'v1.%' AND ${column} NOT LIKE $1`,
        [`v1.${key.id}.%`],
      )
      for (const { old, ids } of rows) {
        const fresh = reseal(key, old, place.contextOf(...ids))
        if (fresh === undefined) {
          unreadable.add(`${table} ${ids.join(' ')}`)
          continue
        }
        const swap = `UPDATE ${table} SET ${column} = $1 WHERE ${column} = $2 AND ${isRow}`
        if ((await pool.query(swap, [fresh, old, ...ids])).rowCount) changed++
        else overtaken = true
      }
    }
  }
  return { changed, unreadable: [...unreadable] }
}

/** The ids of the keys that the stored ciphertexts need. */
export async function keyIdsInUse(db: Queryable): Promise<string[]> {
  const ids = new Set<string>()
  for (const place of PLACES) {
    if (!(await exists(db, place))) continue
    const { table, column } = place
    const { rows } = await db.query<{ id: string }>(
      `SELECT DISTINCT split_part(${column}, '.', 2) AS id FROM ${table} WHERE ${column} LIKE 'v1.%'`,
    )
    for (const { id } of rows) ids.add(id)
  }
  return [...ids]
}

function reseal(key: Key, ciphertext: string, context: Context): string | undefined {
  try {
    return encrypt(key, decrypt(key, ciphertext, context), context)
  } catch {
    return undefined
  }
}

async function exists(db: Queryable, { table, column }: Place): Promise<boolean> {
  const found = 'SELECT FROM pg_attribute WHERE attrelid = to_regclass($1) AND attname = $2'
  return (await db.query(found, [table, column])).rows.length > 0
}
