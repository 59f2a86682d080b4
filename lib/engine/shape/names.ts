import { createHash } from 'node:crypto'
import { MAX_NAME_BYTES } from '../../model/schema/values'

export const EXTRA_COLUMN = '_extra'

// Postgres's system columns, and those that Inlet adds.
const RESERVED = /^(xmin|xmax|cmin|cmax|ctid|tableoid|_extra|_index|_valid_from|_valid_to)$/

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
