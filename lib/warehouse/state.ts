import { decrypt, encrypt } from '../crypto/cipher'
import { loadKey } from '../crypto/key'
import type { Masker } from '../engine/masker'
import { parseJson } from '../json/parse'
import { stringifyJson } from '../json/stringify'
import type { Json, JsonObject } from '../json/value'
import type { Queryable } from './sql'

export const stateContextOf = (syncId: string) => ['state', syncId]

/** A value as stored text. One that holds a secret is encrypted, since masking it would make it useless. */
export function seal(value: Json, syncId: string, masker: Masker): string {
  const text = stringifyJson(value)
  return masker.reveals(text) ? encrypt(loadKey(), text, stateContextOf(syncId)) : text
}

export function isEncrypted(stored: string): boolean {
  return stored.startsWith('v1.')
}

export function unseal(stored: string, syncId: string): Json {
  return parseJson(isEncrypted(stored) ? decrypt(loadKey(), stored, stateContextOf(syncId)) : stored)
}

/** What a sync's last successful run left for the next. */
export async function readState(db: Queryable, syncId: string): Promise<JsonObject> {
  const { rows } = await db.query<{ state: string | null }>('SELECT state FROM _inlet.syncs WHERE id = $1', [syncId])
  return unseal(rows[0]?.state ?? '{}', syncId) as JsonObject
}

export async function writeState(client: Queryable, syncId: string, state: JsonObject, masker: Masker): Promise<void> {
  await client.query('UPDATE _inlet.syncs SET state = $2 WHERE id = $1', [syncId, seal(state, syncId, masker)])
}
