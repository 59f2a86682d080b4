import { isObject, type Json } from '../../json/value'
import type { Call } from '../../model/schema/call'
import type { RecordsConfig } from '../../model/schema/format'
import { parsePath, pointerOf } from '../../model/syntax/path'
import type { Reply } from '../decode/reply'
import { select } from '../select/select'
import { keyedRecordsOf, nestedRecordsOf } from './nested-records'

/** The repeating elements of a reply. A path that is missing is a mistake, never "no records". */
export function recordsOf(reply: Reply, given: Call['records'] = ''): Json[] {
  const config: RecordsConfig = typeof given === 'string' ? { path: given } : given
  const { path = '', optional, keyAs, zip } = config
  if (reply.hasNoContent) return []
  if (zip) return zipped(reply, zip, optional)
  const { document } = reply
  const found = document?.records ? ownRecords(reply, path) : reply.select(path)
  if (!document?.records && isNested(config, found)) {
    const records = nestedRecordsOf(reply.body ?? null, config)
    if (records) return records
  }
  if (found === undefined) {
    // Taking a list that has the path in its items as "no records" would empty the table without a word.
    const items = optional && !document?.records && Array.isArray(reply.body) ? reply.body : []
    if (items.length > 0) return items.flatMap((item) => select(item, path) ?? [])
    if (optional || (!document?.records && isNullOnTheWay(reply, path))) return []
    const lists = (document?.lists?.() ?? listsIn(reply.body)).slice(0, 5)
    const fix =
      lists.length > 0
        ? `Set "records" to the repeating element. This response has: ${lists.join(', ')}.`
        : 'Check "records" against the response, and what the API says in it.'
    throw reply.failure('records', `The response has nothing at ${path || '/'}.`, fix)
  }
  if (found === null || (optional && isNothing(found))) return []
  if (document?.records) return found as Json[]
  if (keyAs !== undefined && isObject(found)) return keyedRecordsOf(found, keyAs)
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

/** `found` is what the path gives when it is read plainly. */
function isNested({ path = '', keyAs, throughLists, aroundAs }: RecordsConfig, found: Json | undefined): boolean {
  if (parsePath(path).many) return Boolean(keyAs || throughLists || aroundAs)
  if (found === undefined) return throughLists === true
  return aroundAs !== undefined && (Array.isArray(found) || (isObject(found) && !isNothing(found)))
}

const isNothing = (value: Json) =>
  value === false || value === '' || (isObject(value) && Object.keys(value).length === 0)

function ownRecords(reply: Reply, path: string): Json[] | undefined {
  try {
    return reply.document?.records?.(path)
  } catch (error) {
    throw reply.explain(error)
  }
}

/** Parallel arrays, as in `{ time: [...], price: [...] }`. Unequal lengths would pair the wrong values. */
function zipped(reply: Reply, paths: Record<string, string>, optional = false): Json[] {
  const lists = Object.entries(paths).flatMap(([name, path]) => {
    const list = reply.select(path)
    if (Array.isArray(list)) return [{ name, path, list }]
    if (list === null || (list === undefined && optional)) return []
    throw reply.failure('records', `The response has no list at ${path}.`, 'Check the paths under "zip".')
  })
  const [first] = lists
  const other = lists.find(({ list }) => list.length !== first?.list.length)
  if (first && other) {
    const cause = `The lists differ in length: ${first.path} has ${first.list.length} items and ${other.path} has ${other.list.length}.`
    throw reply.failure('records', cause, 'Zip only lists that have one item for each record.')
  }
  return (
    first?.list.map((_, index) => Object.fromEntries(lists.map(({ name, list }) => [name, list[index] ?? null]))) ?? []
  )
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
