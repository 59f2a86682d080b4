import { positionNamesOf } from '../engine/incremental/positions'
import { allCalls } from '../model/all-calls'
import type { Call } from '../model/schema/call'
import type { Sync } from '../model/schema/source'
import type { TablePlan } from '../model/tables'

/** What a run loads from nothing. */
export interface Restarts {
  forgets(positionName: string): boolean
  rebuilds(table: TablePlan): boolean
}

/** `--full`. The other dates of a table that is loaded date by date cannot be had again, so they stay. */
export const FULL: Restarts = {
  forgets: () => true,
  rebuilds: ({ kind, partition, isPartial }) => kind !== 'rejects' && (partition.length === 0 || isPartial),
}

/** For calls whose position the API no longer knows, and the calls below them. What was appended is kept. */
export function restartsOf(sync: Sync, expired: Call[]): Restarts {
  const calls = allCalls(expired).map(({ call }) => call)
  const names = [...positionNamesOf(sync)].flatMap(([call, name]) => (calls.includes(call) ? [name] : []))
  return {
    forgets: (name) => names.includes(name),
    rebuilds: ({ call, write }) => calls.includes(call) && write !== 'append',
  }
}
