import { isObject } from '../json/value'
import { allCalls, type PlacedCall, parentOf } from './all-calls'
import type { KeyPath } from './errors'
import type { Call } from './schema/call'
import type { Sync } from './schema/source'
import type { TableConfig, WriteMode } from './schema/table'

/** A table with everything settled that its settings leave to the calls around it. */
export interface TablePlan {
  config: TableConfig
  call: Call
  path: KeyPath
  write: WriteMode
  /** Whether a run brings only a part of the data, so that it must never wipe the table. */
  isPartial: boolean
  /** The table whose key each row carries, as `_parent_KEY`. */
  parent?: TablePlan
  /** Whether `replace` replaces only the rows of the parents that were visited. */
  followsParent: boolean
}

export const parentColumnOf = (key: string) => `_parent_${key}`

export function fileTableOf({ file }: Call): TableConfig | undefined {
  return typeof file === 'object' ? file.table : undefined
}

/** The tables of a sync, parents first. One that several calls load is listed for each. */
export function planTables(sync: Sync, path: KeyPath = []): TablePlan[] {
  const plans: TablePlan[] = []
  const isPartial = isObject(sync.state) && Object.keys(sync.state).length > 0
  function add(config: TableConfig, placed: PlacedCall, ...keys: string[]): void {
    const above = parentOf(placed)
    const parent = plans.find((plan) => plan.config === above?.table && plan.config.key.length > 0)
    const followsParent = isPartial && parent !== undefined && (config.write ?? 'replace') === 'replace'
    const write = config.write ?? (!isPartial || followsParent ? 'replace' : config.key.length > 0 ? 'merge' : 'append')
    plans.push({ config, call: placed.call, path: [...placed.path, ...keys], write, isPartial, parent, followsParent })
  }
  for (const placed of allCalls(sync.calls, path)) {
    const ofFiles = fileTableOf(placed.call)
    if (placed.call.table) add(placed.call.table, placed, 'table')
    if (ofFiles) add(ofFiles, placed, 'file', 'table')
  }
  return plans
}

/** The columns that say which part of a table a row is in, for a table that `replace` replaces in parts. */
export function scopeColumnsOf({ followsParent, parent }: TablePlan): string[] {
  return followsParent && parent ? parent.config.key.map(parentColumnOf) : []
}
