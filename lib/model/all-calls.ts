import type { KeyPath } from './errors'
import { type Call, flowKeys } from './schema/call'
import type { RequestConfig } from './schema/request'

export interface PlacedCall {
  call: Call
  path: KeyPath
  /** The calls around it, outermost first. `byRecord` tells a child call from a step. */
  ancestors: { call: Call; byRecord: boolean }[]
}

/** The calls of a list and all those below them, in the order in which they first run. */
export function allCalls(
  calls: Call[],
  path: KeyPath = [],
  ancestors: PlacedCall['ancestors'] = [],
  key = 'calls',
): PlacedCall[] {
  return calls.flatMap((call, index) => {
    const at = [...path, key, index]
    const below = (key: 'calls' | 'steps') =>
      allCalls(call[key] ?? [], at, [...ancestors, { call, byRecord: key === 'calls' }], key)
    return [{ call, path: at, ancestors }, ...below('calls'), ...below('steps')]
  })
}

/** The call whose records are this one's `parent`. */
export function parentOf({ ancestors }: Pick<PlacedCall, 'ancestors'>): Call | undefined {
  return ancestors.findLast(({ byRecord }) => byRecord)?.call
}

/** A call with only `set` or `steps`, and keys that say how often, sends nothing itself. */
export function makesRequest(call: Call): boolean {
  const isFlow = (key: string) => key in flowKeys || key === 'steps' || key === 'as'
  return !(call.set ?? call.steps) || !Object.keys(call).every(isFlow)
}

export function methodOf(request: RequestConfig): string {
  return request.method ?? ((request.json ?? request.form ?? request.body) === undefined ? 'GET' : 'POST')
}

export function readsRecords(call: Call): boolean {
  return (
    (call.table ?? call.records ?? call.calls ?? call.incremental?.field) !== undefined ||
    (call.paginate !== undefined && call.paginate.type !== 'none')
  )
}

/** Whether a call only reads, so that it can be sent again, or early. */
export function isRead(call: Call): boolean {
  if (call.readOnly !== undefined) return call.readOnly
  return ['GET', 'HEAD'].includes(methodOf(call)) || (methodOf(call) === 'POST' && readsRecords(call))
}

export function describeCall(call: Call): string {
  return `${methodOf(call)} ${call.path ?? '/'}`
}

export function variablesSetBy({ set, extract }: Call): string[] {
  return Object.keys({ ...set, ...extract })
}
