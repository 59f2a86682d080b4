import { stringifyJson } from '../../json/stringify'
import { fieldOf, type Json } from '../../json/value'
import { allCalls } from '../../model/all-calls'
import type { Call } from '../../model/schema/call'
import type { Sync } from '../../model/schema/source'
import { referencesOf } from '../../model/syntax/expression'
import { expressionsOf } from '../../model/syntax/template'
import { carriesOn } from '../../model/tables'
import { evaluate, type Scope } from '../expression/evaluate'

/** Where one call has got to, for one item or parent. */
export interface PositionKey {
  call: string
  /** The values that set this item or parent apart, as JSON. Empty for a call that is made once. */
  scope: string
}

export interface Positions {
  saved(key: PositionKey): Json | undefined
  /** It takes effect when the run is published. */
  save?(key: PositionKey, value: Json): Promise<void>
}

const SAME_FOR_ALL = ['secrets', 'params', 'vars', 'run', 'page', 'since', 'window', 'response', 'record']

export function positionNamesOf(sync: Sync): Map<Call, string> {
  const calls = allCalls(sync.calls)
    .map(({ call }) => call)
    .filter(carriesOn)
  return new Map(calls.map((call) => [call, positionNameOf(call, calls)]))
}

/** By table and field, so that moving a call, or changing its path or its page size, does not lose its position. */
function positionNameOf(call: Call, all: Call[]): string {
  const short = ({ table, path = '/', incremental }: Call) =>
    `${table?.name ?? path} ${incremental ? (incremental.field ?? incremental.token ?? 'window') : 'queue'}`
  const long = (each: Call) => `${short(each)} ${each.path ?? '/'}`
  if (all.filter((other) => short(other) === short(call)).length <= 1) return short(call)
  const twins = all.filter((other) => long(other) === long(call))
  return twins.length === 1
    ? long(call)
    : `${long(call)} ${stringifyJson({ ...call.query, body: call.json ?? call.body ?? null })}`
}

/** What a request takes from its item and its parents. The rest of them may change without making a new position. */
export async function positionScopeOf(call: Call, scope: Scope): Promise<string> {
  const templates = stringsIn([call.path, call.query, call.headers, call.json, call.form, call.body] as Json[])
  const telling = templates.flatMap(expressionsOf).filter((expression) => {
    const roots = referencesOf(expression).map(({ root }) => root)
    return (
      roots.some((root) => !SAME_FOR_ALL.includes(root)) &&
      !roots.some((root) => ['since', 'page', 'window', 'run', 'secrets'].includes(root))
    )
  })
  const values = await Promise.all(
    [...new Set(telling)].sort().map((expression) => evaluate(expression, scope, 'null')),
  )
  if (values.length === 0)
    values.push(...[scope.item, fieldOf(scope.parent, 'id') ?? scope.parent].filter((value) => value !== undefined))
  return values.length === 0 ? '' : stringifyJson(values)
}

function stringsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : []
}
