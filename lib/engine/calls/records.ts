import { isObject, type Json } from '../../json/value'
import { parsePath, pointerOf } from '../../model/syntax/path'
import type { Reply } from '../decode/reply'

/** The repeating elements of a reply. A path that is missing is a mistake, never "no records". */
export function recordsOf(reply: Reply, path = ''): Json[] {
  if (reply.hasNoContent) return []
  const found = reply.select(path)
  if (found === undefined) {
    if (isNullOnTheWay(reply, path)) return []
    const lists = listsIn(reply.body).slice(0, 5)
    const fix =
      lists.length > 0
        ? `Set "records" to the repeating element. This response has: ${lists.join(', ')}.`
        : 'Check "records" against the response, and what the API says in it.'
    throw reply.failure('records', `The response has nothing at ${path}.`, fix)
  }
  if (found === null) return []
  if (isObject(found)) return [found]
  if (!Array.isArray(found)) {
    throw reply.failure(
      'records',
      `${path || 'The response'} is a single value, not records.`,
      'Set "records" to a list or an object.',
    )
  }
  // `/groups/*/items` matches one list for each group.
  const endsInName = parsePath(path).many && !/(\*|\])$/.test(path)
  return endsInName ? found.flatMap((match) => match ?? []) : found
}

/** GraphQL answers `{ user: null }` where there is no user, and so no `user/orders`. The top level has no such excuse. */
function isNullOnTheWay(reply: Reply, path: string): boolean {
  const keys = (parsePath(path).steps ?? []).filter((step) => typeof step === 'string')
  return keys.some((_, depth) => depth > 1 && reply.select(pointerOf(keys.slice(0, depth))) === null)
}

function listsIn(value: Json | undefined, keys: string[] = []): string[] {
  if (Array.isArray(value)) return [pointerOf(keys) || '/']
  if (!isObject(value) || keys.length > 4) return []
  return Object.entries(value).flatMap(([key, field]) => listsIn(field, [...keys, key]))
}
