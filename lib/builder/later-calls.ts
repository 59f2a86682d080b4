// The roles that chain calls: keep a value, ask for it in a next call, and wait until a job is done.
import { plain } from '../engine/detect/clues'
import { columnNameOf } from '../engine/shape/column-name'
import { toName } from '../importers/names'
import type { KeyPath } from '../model/errors'
import { moveCall } from './arrange'
import { keyOf } from './call-edits'
import { keysAt, readValues, setValue, valueAt } from './edit-yaml'
import { unusedName } from './names'
import type { Role } from './roles'
import { fieldAt, isLink, keysInExpression, lineTo, valueForSetting } from './row-paths'
import { isLeaf, type TreeRow } from './tree'

const WAITING = ['queued', 'pending', 'running', 'processing', 'in_progress']
const ALSO_WAITING = /^(inqueue|inprogress|waiting|submitted|accepted|created|started|scheduled|preparing|new)$/

export function laterCallRoles(row: TreeRow, call: unknown): Role[] {
  const name = unusedName(toName(columnNameOf([row.label]), 'value'), keysAt(call, ['extract']))
  const value = valueForSetting(['extract', name], row, call)
  if (value === undefined) return []
  const hint = `Later calls read it as vars.${name}`
  const variable = { id: 'variable', label: 'Variable', hint, fits: false, edits: [{ path: ['extract', name], value }] }
  // A value inside a list is one of many, which is what a child call is for.
  if (!isLeaf(row) || lineTo(row).some(({ repeats }) => repeats)) return [variable]
  return [nextCall(row, call, name, variable), ...pollRole(row, call), variable]
}

/** A link is followed, and any other value goes after this call's path. */
function nextCall(row: TreeRow, call: unknown, name: string, { edits }: Role): Role {
  const isAddress = isLink(row) || (row.value === null && /(url|uri|href|link)$/.test(name))
  const base = String(valueAt(call, ['path']) ?? '').replace(/\?.*|\/?\{\{[^}]*\}\}$|\/$/, '')
  const path = `${isAddress ? '' : `${base}/`}{{ vars.${name} }}`
  // A table with no records chosen is the one that the sync started with: it is meant for the end of the chain.
  const isPassing = valueAt(call, ['records']) === undefined && keyOf(call).length === 0
  const table = isPassing ? valueAt(call, ['table']) : undefined
  return {
    id: 'next-call',
    label: 'Next call',
    hint: `GET ${path}${table ? ', which takes the table' : ''}`,
    fits: isPassing && (isAddress ? !/next|prev|first|last/.test(name) : /(^|_)id$/.test(name)),
    edits: [...edits, ...(table ? [{ path: ['table'] }] : [])],
    followedBy: { connection: valueAt(call, ['connection']), path, table },
  }
}

function pollRole(row: TreeRow, call: unknown): Role[] {
  // Seen as a field of the whole response, it has the keys that an expression needs.
  const keys = row.origin === 'json' ? fieldAt(row, {})?.keys : undefined
  const isGet = valueAt(call, ['method']) === undefined || valueAt(call, ['method']) === 'GET'
  if (!keys) return []
  const [until, hint] = readiness(`response.body.${keysInExpression(keys)}`, row)
  const fits = isGet && /status$|state$|phase|done|ready|complete|finished/.test(plain(row.label))
  return [{ id: 'poll', label: 'Poll until ready', hint, fits, edits: [{ path: ['poll', 'until'], value: until }] }]
}

/** The response in view may be from before the job was done, or from after. */
function readiness(field: string, { value, kind }: TreeRow): [until: string, hint: string] {
  const text = String(value)
  if (value === null || isLink({ value })) return [`${field} != null`, 'Asks again until this has a value']
  if (typeof value === 'boolean') return [`${field} = true`, 'Asks again until this is true']
  if (WAITING.includes(text.toLowerCase()) || ALSO_WAITING.test(plain(text))) {
    const words = [...new Set([text.toLowerCase(), ...WAITING])].map((word) => JSON.stringify(word))
    return [`$not($lowercase(${field}) in [${words.join(', ')}])`, `Asks again while this is "${text}" or the like`]
  }
  const literal = kind === 'string' ? JSON.stringify(text) : text
  return [`${field} = ${literal}`, `Asks again until this is ${literal}`]
}

/** Adds a call right after another. If that one repeats, the new one is its step, so that it follows each response. */
export function addCallAfter(text: string, call: KeyPath, next: object): { text: string; path: KeyPath } {
  const values = readValues(text)
  const repeats = ['forEach', 'while'].some((key) => valueAt(values, [...call, key]) !== undefined)
  const list = repeats ? [...call, 'steps'] : call.slice(0, -1)
  const last = [...list, keysAt(values, list).length]
  const added = setValue(text, last, next)
  return repeats ? { text: added, path: last } : moveCall(added, last, [...list, Number(call.at(-1)) + 1])
}
