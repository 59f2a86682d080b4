// A sync's saved positions and state, for a person to see and to change between runs.
import type pg from 'pg'
import { encrypt } from '../crypto/cipher'
import { loadKey } from '../crypto/key'
import { Marks } from '../engine/incremental/marks'
import { parseJson } from '../json/parse'
import { stringifyJson, textOf } from '../json/stringify'
import type { Json, JsonObject } from '../json/value'
import { InletError } from '../model/errors'
import { hasBookkeeping, prepareBookkeeping } from './bookkeeping'
import { Lease } from './lease'
import { inTransaction, type Queryable } from './sql'
import { isEncrypted, stateContextOf, unseal } from './state'

const MOST_SHOWN = 100

export interface SavedValue {
  kind: 'position' | 'state'
  id: string
  name: string
  /** The item or parent that a position is for. */
  scope: string
  /** Null if it is stored with a secret. */
  text: string | null
}

/** With no `text`, the value is forgotten. */
export type Edit = Pick<SavedValue, 'kind' | 'id'> & { text?: string }

export async function readSavedValues(db: Queryable, source: string, sync: string, search = '') {
  const sql = 'SELECT id, state FROM _inlet.syncs WHERE source = $1 AND sync = $2'
  const row =
    (await hasBookkeeping(db)) && (await db.query<{ id: string; state: string | null }>(sql, [source, sync])).rows[0]
  if (!row) return { values: [], more: 0 }
  const shown = (stored: string, value: () => Json) => (isEncrypted(stored) ? null : textOf(value()))
  const state = row.state ?? '{}'
  const variables = Object.entries(unseal(state, row.id) as JsonObject).map(
    ([name, value]): SavedValue => ({
      kind: 'state',
      id: name,
      name: `vars.${name}`,
      scope: '',
      text: shown(state, () => value),
    }),
  )
  const { rows } = await db.query<{ id: string; name: string; scope: string; value: string; total: string }>(
    `SELECT id, call AS name, scope, value, count(*) OVER () AS total FROM _inlet.positions
     WHERE sync_id = $1 AND strpos(call || ' ' || scope, $2) > 0 ORDER BY call, scope LIMIT ${MOST_SHOWN}`,
    [row.id, search],
  )
  const positions = rows.map(
    ({ id, name, scope, value }): SavedValue => ({
      kind: 'position',
      id,
      name,
      scope,
      text: shown(value, () => parseJson(value)),
    }),
  )
  return { values: [...variables, ...positions], more: Number(rows[0]?.total ?? 0) - rows.length }
}

/** With no edit, all are forgotten. It takes the sync's lease, so it is refused while the sync runs. */
export async function editSavedValues(pool: pg.Pool, source: string, sync: string, edit?: Edit): Promise<void> {
  await prepareBookkeeping(pool)
  const lease = await Lease.take(pool, source, sync)
  const { syncId } = lease
  await lease
    .endAfter(() =>
      inTransaction(pool, async (client) => {
        if (edit) return (edit.kind === 'state' ? editState : editPosition)(client, syncId, edit)
        await client.query('DELETE FROM _inlet.positions WHERE sync_id = $1', [syncId])
        await client.query('UPDATE _inlet.syncs SET state = NULL WHERE id = $1', [syncId])
      }),
    )
    .finally(() => lease.stopBeating())
}

async function editState(client: Queryable, syncId: string, { id, text }: Edit): Promise<void> {
  const stored = (await client.query('SELECT state FROM _inlet.syncs WHERE id = $1', [syncId])).rows[0].state ?? '{}'
  const { [id]: old, ...others } = unseal(stored, syncId) as JsonObject
  const state = text === undefined ? others : { ...others, [id]: valueLike(old, text) }
  await client.query('UPDATE _inlet.syncs SET state = $2 WHERE id = $1', [syncId, storedLike(stored, state, syncId)])
}

async function editPosition(client: Queryable, syncId: string, { id, text }: Edit): Promise<void> {
  const where = 'WHERE sync_id = $1 AND id = $2'
  if (text === undefined) return void (await client.query(`DELETE FROM _inlet.positions ${where}`, [syncId, id]))
  const stored = (await client.query(`SELECT value FROM _inlet.positions ${where}`, [syncId, id])).rows[0]?.value
  if (stored === undefined) throw refusal('This position is no longer saved.', 'Run the sync to save one.')
  const old = unseal(stored, syncId)
  const value = valueLike(old, text)
  await checkPosition(old, value)
  await client.query(`UPDATE _inlet.positions SET value = $3 ${where}`, [syncId, id, storedLike(stored, value, syncId)])
}

const refusal = (message: string, fix: string) => new InletError({ code: 'usage', message, fix })

function storedLike(stored: string, value: Json, syncId: string): string {
  return isEncrypted(stored) ? encrypt(loadKey(), stringifyJson(value), stateContextOf(syncId)) : stringifyJson(value)
}

/** Text stays text, and anything else is read as JSON. */
function valueLike(old: Json | undefined, text: string): Json {
  if (old == null || typeof old === 'string') return text
  try {
    return parseJson(text)
  } catch {
    throw refusal(`"${text}" is not of the same kind as the saved value.`, 'Write it as that one is written.')
  }
}

async function checkPosition(old: Json, value: Json): Promise<void> {
  const marks = await Marks.of({})
  const [before, after] = [old, value].map((each) => {
    try {
      return each === null || each === '' ? undefined : marks.read(each)
    } catch {
      return { kind: 'text' as const }
    }
  })
  if (!after || (before?.kind !== 'text' && after.kind !== before?.kind))
    throw refusal(
      `"${textOf(value)}" is not a ${before?.kind === 'text' ? 'position' : before?.kind}.`,
      'Write it as the saved position is written.',
    )
  if (after.kind === 'time' && after.rank > Date.now() * 1000)
    throw refusal('A position in the future would hide every change until then.', 'Choose an earlier time.')
}
