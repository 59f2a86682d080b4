// Brings a table's columns and key in line with what a run found.

import type { Column } from '../engine/shape/columns'
import { widen } from '../engine/shape/types'
import { InletError } from '../model/errors'
import { isColumnType, labelOf, type StoredTable, type TableName } from './catalog'
import { type Queryable, quote, quoteAll, sqlStateOf } from './sql'

const UNIQUE_VIOLATION = '23505'

export const sqlTypeOf = ({ type }: Column) => type ?? 'text'

export async function createTable(client: Queryable, table: TableName, columns: Column[]): Promise<void> {
  const definitions = columns.map((column) => `${quote(column.name)} ${sqlTypeOf(column)}`)
  await client.query(`CREATE TABLE ${quote(table.source, table.name)} (${definitions.join(', ')})`)
}

/** Adds and widens columns, and returns what it changed. A type that a user chose by hand is left alone. */
export async function alterColumns(
  client: Queryable,
  table: TableName,
  columns: Column[],
  stored: StoredTable,
  isEmpty: boolean,
): Promise<string[]> {
  const actions: string[] = []
  const changes: string[] = []
  for (const column of columns) {
    const [name, from, to] = [quote(column.name), stored.types.get(column.name), sqlTypeOf(column)]
    if (from === undefined) {
      actions.push(`ADD ${name} ${to}`)
      changes.push(`added ${column.name} (${to})`)
    } else if (from !== to && isColumnType(from)) {
      const hadValues = stored.columns.find((known) => known.name === column.name)?.type !== null
      if (!isEmpty && hadValues && widen(from, to) !== to) {
        const message = `The column ${column.name} of ${labelOf(table)} is ${from}, and making it ${to} could change the rows that it holds.`
        throw new InletError({ code: 'table', message, fix: 'Run once with --full to rebuild the table.' })
      }
      await refuseIfViewed(client, table, column.name, `from ${from} to ${to}`)
      // Through JSON, a time becomes ISO 8601 as the API sent it, and not Postgres's own spelling.
      const value =
        to === 'jsonb' ? `to_jsonb(${name})` : to === 'text' ? `to_jsonb(${name}) #>> '{}'` : `${name}::text::${to}`
      actions.push(`ALTER ${name} TYPE ${to} USING ${value}`)
      changes.push(`changed ${column.name} from ${from} to ${to}`)
    }
  }
  if (actions.length > 0) await alter(client, table, actions.join(', '))
  return changes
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
async function alter(client: Queryable, table: TableName, actions: string): Promise<void> {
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
