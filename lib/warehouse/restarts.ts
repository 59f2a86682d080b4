import { positionNamesOf } from '../engine/incremental/positions'
import { allCalls } from '../model/all-calls'
import type { Call } from '../model/schema/call'
import type { Sync } from '../model/schema/source'
import { isRebuiltByFull, planTables, type TablePlan } from '../model/tables'
import { type Queryable, quote } from './sql'

/** What a run loads from nothing. */
export interface Restarts {
  forgets(positionName: string): boolean
  reloads(table: TablePlan): boolean
  rebuilds(table: TablePlan): boolean
}

export const FULL: Restarts = {
  forgets: () => true,
  reloads: () => true,
  rebuilds: isRebuiltByFull,
}

/**
 * `expired` are calls whose position the API no longer knows: their tables, and those below, are rebuilt, except for what
 * was appended. `missing` are tables that are not there. Either takes every call above it back to the start too.
 */
export function restartsOf(sync: Sync, expired: Call[], missing: TablePlan[] = []): Restarts {
  const placed = allCalls(sync.calls)
  const withAbove = (call: Call) => [
    call,
    ...(placed.find((each) => each.call === call)?.ancestors ?? []).map((above) => above.call),
  ]
  const rebuilt = allCalls(expired).map(({ call }) => call)
  // A queue starts again only for its own table, since nothing would keep its other tables from doubling.
  const queues = missing.filter(({ kind }) => kind === 'records').map(({ call }) => call)
  const restarted = [...rebuilt, ...missing.map(({ call }) => call)]
    .flatMap(withAbove)
    .filter((call) => !call.forEach?.queue || queues.includes(call))
  const names = [...positionNamesOf(sync)].flatMap(([call, name]) => (restarted.includes(call) ? [name] : []))
  const bringsAll = (call: Call) =>
    Object.keys(sync.state ?? {}).length === 0 && !withAbove(call).some(({ forEach }) => forEach?.queue)
  return {
    forgets: (name) => names.includes(name),
    reloads: ({ call }) => withAbove(call).some((each) => each.incremental && restarted.includes(each)),
    rebuilds: ({ call, write }) => rebuilt.includes(call) && write !== 'append' && bringsAll(call),
  }
}

/** The tables that were dropped, or added to the sync, after it saved a position. From there they would lack all that is older. */
export async function missingTables(db: Queryable, syncId: string, source: string, sync: Sync): Promise<TablePlan[]> {
  const plans = planTables(sync).filter(({ isPartial }) => isPartial)
  if (plans.length === 0 || positionNamesOf(sync).size === 0) return []
  const { rows } = await db.query<{ name: string }>(
    'SELECT name FROM unnest($2::text[]) name WHERE to_regclass(name) IS NULL AND EXISTS (SELECT FROM _inlet.positions WHERE sync_id = $1)',
    [syncId, plans.map(({ config }) => quote(source, config.name))],
  )
  return plans.filter(({ config }) => rows.some(({ name }) => name === quote(source, config.name)))
}
