import { createHash } from 'node:crypto'
import { spanOf } from './lazy'
import type { Json } from './value'

/** Tells whether an API has sent the very same values again. It is quick, and minds the order of fields. */
export function digestOfList(list: Json[]): string {
  const digest = createHash('sha1')
  for (const item of list) digest.update(spanOf(item)?.bytes ?? JSON.stringify(item)).update(',')
  return digest.digest('base64url')
}
