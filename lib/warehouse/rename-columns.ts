import { InletError } from '../model/errors'
import { currentNameOf, renamedFieldsOf } from '../model/renames'
import { parentColumnOf } from '../model/tables'
import { describeTable, labelOf, recordColumns, type StoredTable } from './catalog'
import { alter } from './evolve'
import { type Queryable, quote } from './sql'
import type { Target } from './target'

/** The new names of a stored table's columns, by their old ones. Those that hold its parent's key follow that key. */
export function planRenames(
  { plan, table, place }: Target,
  stored?: StoredTable,
  parent?: Target,
): Map<string, string> {
  const byField = renamedFieldsOf(plan.config)
  const inherited = new Map(
    [...(parent?.renames ?? [])].map(([from, to]) => [parentColumnOf(from), parentColumnOf(to)]),
  )
  const renames = new Map<string, string>()
  for (const { name, field } of stored?.columns ?? []) {
    const to = byField.get(field) ?? currentNameOf(plan.config, name) ?? inherited.get(name)
    if (to !== undefined && to !== name && stored?.types.has(name)) renames.set(name, to)
  }
  for (const [from, to] of renames) {
    if (!stored?.types.has(to) || renames.has(to)) continue
    const message = `The column ${from} of ${labelOf(table)} cannot be renamed to ${to}, because the table has one of that name.`
    throw new InletError({ code: 'table', message, fix: 'Choose another name, or rename that column too.', place })
  }
  return renames
}

/** Gives the table as it then stands. */
export async function renameColumns(client: Queryable, { table, renames }: Target): Promise<StoredTable | undefined> {
  const stored = await describeTable(client, table)
  if (!stored || renames.size === 0) return stored
  // By way of spare names, since two columns may swap theirs.
  const steps = [...renames].map(([from, to], index) => ({ from, spare: `_inlet_renaming_${index}`, to }))
  for (const { from, spare } of steps) await alter(client, table, `RENAME ${quote(from)} TO ${quote(spare)}`)
  for (const { spare, to } of steps) await alter(client, table, `RENAME ${quote(spare)} TO ${quote(to)}`)
  const nameNow = (name: string) => renames.get(name) ?? name
  await recordColumns(
    client,
    table,
    stored.columns.map((column) => ({ ...column, name: nameNow(column.name) })),
  )
  const renamed = await describeTable(client, table)
  return renamed && { ...renamed, key: stored.key.map(nameNow) }
}
