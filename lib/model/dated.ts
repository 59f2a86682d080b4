// Syncs that load one date at a time.

import { allCalls } from './all-calls'
import { InletError } from './errors'
import type { Source, Sync } from './schema/source'
import { DAY_MS } from './syntax/duration'
import { referencesOf } from './syntax/expression'
import { expressionsOf } from './syntax/template'
import { planTables, type TablePlan } from './tables'

const MOST_DATES = 10_000
const WHOLE_DATE = /^\{\{\s*(?:run\.date|\$formatDate\(run\.date, *(['"])yyyy\W?MM\W?dd\1\))\s*\}\}$/

/** Whether a partition reads the run's date or time: itself, or through a variable of a sync that does. */
function isDatedTable(sync: Sync, plan: TablePlan): boolean {
  const roots = Object.values(plan.config.partition ?? {})
    .flatMap((template) => expressionsOf(String(template)))
    .flatMap(referencesOf)
    .map(({ root }) => root)
  if (roots.includes('run')) return true
  if (roots.length > 0 && /\brun\.date\b/.test(JSON.stringify(sync))) return true
  return Boolean(plan.inheritsPartition && plan.parent && isDatedTable(sync, plan.parent))
}

/** Whether a date with no run would leave a hole in one of its tables. */
export function isDated(sync: Sync): boolean {
  return planTables(sync).some((plan) => isDatedTable(sync, plan))
}

/** Whether the order of its dates cannot matter: each replaces partitions of its own, and reads nothing that a run saves. */
export function hasIndependentDates({ destination, fileStorage }: Source, sync: Sync): boolean {
  if (destination?.type === 'parquet' || fileStorage || sync.state) return false
  if (allCalls(sync.calls).some(({ call }) => call.incremental || call.file)) return false
  const isOwn = (plan: TablePlan): boolean =>
    plan.inheritsPartition && plan.parent
      ? isOwn(plan.parent)
      : Object.values(plan.config.partition ?? {}).some((template) => WHOLE_DATE.test(String(template)))
  return planTables(sync).every((plan) => plan.write === 'replace' && isOwn(plan))
}

export function checkDate(date: string): void {
  const time = Date.parse(date)
  if (/^\d{4}-\d\d-\d\d$/.test(date) && !Number.isNaN(time) && new Date(time).toISOString().startsWith(date)) return
  throw new InletError({ code: 'usage', message: `${date} is not a date.`, fix: 'Write it as 2024-01-31.' })
}

/** Both ends are included. */
export function datesBetween(from: string, to: string): string[] {
  checkDate(from)
  checkDate(to)
  const first = Date.parse(from)
  const length = (Date.parse(to) - first) / DAY_MS + 1
  if (length < 1)
    throw new InletError({ code: 'usage', message: 'The last date is before the first.', fix: 'Swap them.' })
  if (length > MOST_DATES)
    throw new InletError({ code: 'usage', message: 'That is more than 10,000 dates.', fix: 'Check the years.' })
  return Array.from({ length }, (_, index) => new Date(first + index * DAY_MS).toISOString().slice(0, 10))
}
