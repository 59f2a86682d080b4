import type { Column } from '../engine/shape/columns'
import { InletError } from '../model/errors'
import { COLUMN_TYPES, type ColumnType } from '../model/schema/table'
import { type Queryable, quote } from './sql'

export interface TableName {
  source: string
  sync: string
  name: string
}

/** A table of Inlet's as it stands in the database. */
export interface StoredTable {
  /** The columns that Inlet fills, with the field of each. */
  columns: Column[]
  /** The key that Inlet gave it. A user may have added a primary key to a table that had none. */
  key: string[]
  /** The SQL type of every column that exists, whoever added it. */
  types: Map<string, string>
  primaryKey?: { name: string; columns: string[] }
}

interface Found {
  sync: string | null
  columns: Column[] | null
  key: string[]
  types: [name: string, type: string][] | null
  primary_key: StoredTable['primaryKey'] | null
}

const DESCRIBE = `
  SELECT t.sync, t.columns, t.key,
    (SELECT json_agg(ARRAY[attname::text, CASE WHEN atttypid IN ('timestamptz'::regtype, 'timestamp'::regtype) AND atttypmod < 0
                                          THEN (SELECT typname::text FROM pg_type WHERE oid = atttypid)
                                          ELSE format_type(atttypid, atttypmod) END] ORDER BY attnum)
       FROM pg_attribute WHERE attrelid = r.oid AND attnum > 0 AND NOT attisdropped) AS types,
    (SELECT json_build_object('name', conname, 'columns',
              ARRAY(SELECT attname FROM unnest(conkey) WITH ORDINALITY k (number, place)
                      JOIN pg_attribute ON attrelid = r.oid AND attnum = k.number ORDER BY k.place))
       FROM pg_constraint WHERE conrelid = r.oid AND contype = 'p') AS primary_key
  FROM (SELECT to_regclass($1)::oid AS oid) r
  LEFT JOIN _inlet.tables t ON t.source = $2 AND t.name = $3 AND t.relation = r.oid
  WHERE r.oid IS NOT NULL`

export function labelOf({ source, name }: TableName): string {
  return `${source}.${name}`
}

/** Undefined if there is no such table. Fails if there is one that this sync did not make. */
export async function describeTable(db: Queryable, table: TableName): Promise<StoredTable | undefined> {
  const { rows } = await db.query<Found>(DESCRIBE, [quote(table.source, table.name), table.source, table.name])
  const found = rows[0]
  if (!found) return undefined
  if (found.sync !== table.sync || !found.columns) {
    const maker = found.sync === null ? 'was not made by Inlet' : `belongs to the sync "${found.sync}"`
    const message = `${labelOf(table)} already exists and ${maker}, so it is left as it is.`
    throw new InletError({
      code: 'table',
      message,
      fix: 'Load into a table of another name, or drop or rename that one.',
    })
  }
  const types = new Map(found.types)
  const columns = found.columns.map((column) => ({ ...column, type: currentType(column, types.get(column.name)) }))
  return { columns, key: found.key, types, primaryKey: found.primary_key ?? undefined }
}

export function isColumnType(type: string | undefined): type is ColumnType {
  return COLUMN_TYPES.includes(type as ColumnType)
}

/** A user may have changed a column's type by hand. A column that never had a value stands as text. */
function currentType({ type }: Column, actual: string | undefined): ColumnType | null {
  return isColumnType(actual) && (type !== null || actual !== 'text') ? actual : type
}

export async function recordTable(db: Queryable, table: TableName, columns: Column[], key: string[]): Promise<void> {
  await db.query(
    `INSERT INTO _inlet.tables (source, name, sync, relation, columns, key, loaded_at)
     VALUES ($1, $2, $3, to_regclass($4), $5, $6, now())
     ON CONFLICT (source, name) DO UPDATE
       SET (sync, relation, columns, key, loaded_at) = ($3, excluded.relation, $5, $6, now())`,
    [table.source, table.name, table.sync, quote(table.source, table.name), serialize(columns), key],
  )
}

export async function recordColumns(db: Queryable, { source, name }: TableName, columns: Column[]): Promise<void> {
  await db.query('UPDATE _inlet.tables SET columns = $3 WHERE source = $1 AND name = $2', [
    source,
    name,
    serialize(columns),
  ])
}

function serialize(columns: Column[]): string {
  return JSON.stringify(columns, ['name', 'field', 'type'])
}
