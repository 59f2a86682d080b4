import type { KeyPath } from './errors'
import type { Call } from './schema/call'
import type { TableConfig } from './schema/table'

export interface PlacedCall {
  call: Call
  path: KeyPath
}

/** The calls of a list, in the order in which they are written. */
export function allCalls(calls: Call[], path: KeyPath = []): PlacedCall[] {
  return calls.map((call, index) => ({ call, path: [...path, 'calls', index] }))
}

export function tablesOf(calls: Call[], path: KeyPath = []): { table: TableConfig; path: KeyPath }[] {
  return allCalls(calls, path).flatMap(({ call, path }) =>
    call.table ? { table: call.table, path: [...path, 'table'] } : [],
  )
}
