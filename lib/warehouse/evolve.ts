// Brings a table's columns and key in line with what a run found.

import type { Column } from '../engine/shape/columns'
import type { Layout } from '../engine/shape/layout'
import { widen } from '../engine/shape/types'
import { InletError } from '../model/errors'
import type { ColumnType } from '../model/schema/table'
import type { TablePlan } from '../model/tables'
import { isColumnType, labelOf, type StoredTable, type TableName } from './catalog'
import { type Queryable, quote, quoteAll, sqlStateOf } from './sql'

const UNIQUE_VIOLATION = '23505'

export const sqlTypeOf = ({ type }: Column) => type ?? 'text'

export async function createTable(client: Queryable, table: TableName, columns: Column[]): Promise<void> {
  const definitions = columns.map((column) => `${quote(column.name)} ${sqlTypeOf(column)}`)
  await client.query(`CREATE TABLE ${quote(table.source, table.name)} (${definitions.join(', ')})`)
}

interface Evolving {
  layout: Layout
  plan: TablePlan
  table: TableName
  rebuilds: boolean
}

export interface Change {
  column: Column
  /** Missing for a new column. */
  from?: ColumnType
  /** Whether the column may hold values that the new type would change. */
  narrows: boolean
  description: string
}

/** The columns to add and to retype. A type that a user chose by hand is left alone. */
export function planChanges({ layout, plan, table, rebuilds }: Evolving, stored: StoredTable): Change[] {
  const hadValues = (name: string) => stored.columns.find((known) => known.name === name)?.type !== null
  const changes = layout.published.flatMap((column): Change[] => {
    const [from, to] = [stored.types.get(column.name), sqlTypeOf(column)]
    if (from === undefined) return [{ column, narrows: false, description: `added ${column.name} (${to})` }]
    if (from === to || !isColumnType(from)) return []
    const narrows = hadValues(column.name) && widen(from, to) !== to
    return [{ column, from, narrows, description: `changed ${column.name} from ${from} to ${to}` }]
  })
  // What the file itself declares is no surprise, and nor is the first value of a column that had none.
  const hadRecords = stored.columns.some(({ field }) => !field.startsWith('='))
  const surprises = changes.filter(({ column, from }) =>
    from ? hadValues(column.name) && column.declared !== 'typed' : !column.declared && hadRecords,
  )
  if (plan.config.onSchemaChange === 'fail' && surprises.length > 0 && !rebuilds) {
    const message = `This run would have ${surprises.map(({ description }) => description).join(' and ')} in ${labelOf(table)}, which "onSchemaChange" forbids.`
    throw new InletError({
      code: 'table',
      message,
      fix: 'Accept it with onSchemaChange: evolve, or leave the field out with "drop".',
    })
  }
  return changes
}

export async function alterColumns(
  client: Queryable,
  table: TableName,
  changes: Change[],
  isEmpty: boolean,
): Promise<void> {
  const actions: string[] = []
  for (const { column, from, narrows } of changes) {
    const [name, to] = [quote(column.name), sqlTypeOf(column)]
    if (from === undefined) {
      actions.push(`ADD ${name} ${to}`)
      continue
    }
    if (narrows && !isEmpty) {
      const message = `The column ${column.name} of ${labelOf(table)} is ${from}, and making it ${to} could change the rows that it holds.`
      throw new InletError({ code: 'table', message, fix: 'Run once with --full to rebuild the table.' })
    }
    await refuseIfViewed(client, table, column.name, `from ${from} to ${to}`)
    // Through JSON, a time becomes ISO 8601 as the API sent it, and not Postgres's own spelling.
    const value =
      to === 'jsonb' ? `to_jsonb(${name})` : to === 'text' ? `to_jsonb(${name}) #>> '{}'` : `${name}::text::${to}`
    actions.push(`ALTER ${name} TYPE ${to} USING ${value}`)
  }
  if (actions.length > 0) await alter(client, table, actions.join(', '))
}

export async function dropKey(
  client: Queryable,
  table: TableName,
  { name, columns }: NonNullable<StoredTable['primaryKey']>,
) {
  const freed = columns.map((column) => `ALTER ${quote(column)} DROP NOT NULL`)
  await alter(client, table, `DROP CONSTRAINT ${quote(name)}`)
  await alter(client, table, freed.join(', '))
}

export async function addKey(client: Queryable, table: TableName, key: string[]): Promise<void> {
  await alter(client, table, `ADD PRIMARY KEY (${quoteAll(key)})`).catch((error) => {
    if (![UNIQUE_VIOLATION, '23502'].includes(sqlStateOf(error) ?? '')) throw error
    const message = `The rows already in ${labelOf(table)} do not fit the key (${key.join(', ')}): ${error.detail ?? error.message}`
    throw new InletError({
      code: 'table',
      message,
      fix: 'Run once with --full to rebuild the table, or choose another key.',
    })
  })
}

/**
 * While an ALTER waits for a long reader, every new reader waits behind it. So it gives up soon, and the whole
 * transaction is tried again later.
 */
export async function alter(client: Queryable, table: TableName, actions: string): Promise<void> {
  await client.query(
    `SET LOCAL lock_timeout = '200ms'; ALTER TABLE ${quote(table.source, table.name)} ${actions}; SET LOCAL lock_timeout = DEFAULT`,
  )
}

/** Making the view again would lose its grants, and could change what it computes. */
async function refuseIfViewed(client: Queryable, table: TableName, column: string, change: string): Promise<void> {
  const { rows } = await client.query<{ view: string }>(
    `SELECT DISTINCT v.relnamespace::regnamespace || '.' || v.relname AS view
     FROM pg_depend d
     JOIN pg_rewrite r ON d.classid = 'pg_rewrite'::regclass AND r.oid = d.objid
     JOIN pg_class v ON v.oid = r.ev_class
     JOIN pg_attribute a ON a.attrelid = d.refobjid AND a.attnum = d.refobjsubid
     WHERE d.refobjid = to_regclass($1) AND a.attname = $2`,
    [quote(table.source, table.name), column],
  )
  if (rows.length === 0) return
  const views = rows.map(({ view }) => view).join(', ')
  const message = `The column ${column} of ${labelOf(table)} must change ${change}, but the view ${views} depends on it.`
  throw new InletError({ code: 'table', message, fix: 'Drop the view, run the sync, and create the view again.' })
}
