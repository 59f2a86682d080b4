import { isObject, type Json } from '../../json/value'
import { pointerOf } from '../../model/syntax/path'
import type { Reply } from '../decode/reply'
import { pagingSignsIn } from '../paginate/signs'

/** For a call with no `records`: refuses, or warns of, a response that is plainly a page of a list and not one record. */
export function checkForEnvelope(reply: Reply, isPaged: boolean, warn: (message: string) => void): void {
  const body = reply.content.streamed ? undefined : reply.body
  if (!isObject(body) || Object.keys(body).some((key) => /^_?id$/i.test(key))) return
  const list = listIn(body, [])
  if (list === undefined) return
  const { any, more } = pagingSignsIn(body)
  if (more && !isPaged) {
    throw reply.failure(
      'records',
      `The response is one page of a list (${more.place} says that there is more), and would be loaded as a single row.`,
      `Set records: ${list}, and "paginate" to get the rest. To load it as one row, set records: / and paginate: { type: none }.`,
    )
  }
  if (any) warn(`A page of a list was loaded as a single row. For a row for each item, set records: ${list}.`)
}

function listIn(value: Json | undefined, keys: string[]): string | undefined {
  if (Array.isArray(value)) return isObject(value[0]) && !/links$/i.test(`${keys.at(-1)}`) ? pointerOf(keys) : undefined
  if (!isObject(value) || keys.length > 3 || 'id' in value) return undefined
  for (const key in value) {
    const found = listIn(value[key], [...keys, key])
    if (found) return found
  }
  return undefined
}
