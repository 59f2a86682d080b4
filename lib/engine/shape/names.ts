import { createHash } from 'node:crypto'
import { MAX_NAME_BYTES } from '../../model/schema/values'

export const EXTRA_COLUMN = '_extra'

// Postgres's system columns, and those that Inlet adds.
const RESERVED = /^(xmin|xmax|cmin|cmax|ctid|tableoid|_extra|_index|_valid_from|_valid_to)$/

/** `status.modifiedAt` is `status_modified_at`. Letters of any script are kept. */
export function columnNameOf(keys: string[]): string {
  const words = keys
    // GitHub counts reactions under `+1` and `-1`.
    .map((key) => key.replace(/^[+-](?=\d)/, (sign) => (sign === '+' ? 'plus_' : 'minus_')))
    .join('_')
    .normalize('NFC')
    .replace(/(\p{Lu}{2,})s(?!\p{Ll})/gu, '$1S')
    .replace(/([\p{Ll}\p{N}])(\p{Lu})/gu, '$1_$2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1_$2')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
  // Underscores at the start mark Inlet's own columns, but `_id` is too well known to respell.
  return keys.length === 1 && keys[0] === '_id' ? '_id' : (words?.join('_') ?? 'field')
}

/** The name, with a number added if it is taken. One that is too long is cut, and ends in a digest of the whole. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  const isLong = Buffer.byteLength(wanted) > MAX_NAME_BYTES
  const digest = isLong ? `_${createHash('sha1').update(wanted).digest('hex').slice(0, 6)}` : ''
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? digest : `${digest}_${number}`
    const name = cut(wanted, MAX_NAME_BYTES - suffix.length) + suffix
    if (!RESERVED.test(name) && !isTaken(name)) return name
  }
}

function cut(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read)
}
