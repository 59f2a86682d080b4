import { decrypt, encrypt } from '../crypto/cipher'
import { loadKey } from '../crypto/key'
import type { Masker } from '../engine/masker'
import { parseJson } from '../json/parse'
import { stringifyJson } from '../json/stringify'
import type { JsonObject } from '../json/value'
import type { Queryable } from './sql'

export const stateContextOf = (syncId: string) => ['state', syncId]

/** What a sync's last successful run left for the next. */
export async function readState(db: Queryable, syncId: string): Promise<JsonObject> {
  const { rows } = await db.query<{ state: string | null }>('SELECT state FROM _inlet.syncs WHERE id = $1', [syncId])
  const stored = rows[0]?.state ?? '{}'
  return parseJson(stored.startsWith('{') ? stored : decrypt(loadKey(), stored, stateContextOf(syncId))) as JsonObject
}

/** A state that holds a secret is encrypted, since masking it would make it useless. */
export async function writeState(client: Queryable, syncId: string, state: JsonObject, masker: Masker): Promise<void> {
  const text = stringifyJson(state)
  const stored = masker.reveals(text) ? encrypt(loadKey(), text, stateContextOf(syncId)) : text
  await client.query('UPDATE _inlet.syncs SET state = $2 WHERE id = $1', [syncId, stored])
}
