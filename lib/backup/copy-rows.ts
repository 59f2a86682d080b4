// PGlite's pg_dump would hold every row in memory, as INSERT statements. COPY streams them.
import { pipeline } from 'node:stream/promises'
import type pg from 'pg'
import { from as copyFrom, to as copyTo } from 'pg-copy-streams'

export const IS_STORED_SCHEMA = "nspname !~ '^(pg_|information_schema$)'"

const TABLES = `
  SELECT c.oid::regclass::text AS name, starts_with(nspname, '_inlet') AS "isOwn",
    (SELECT coalesce('(' || string_agg(quote_ident(attname), ', ' ORDER BY attnum) || ')', '') FROM pg_attribute
      WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '') AS columns
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE relkind = 'r' AND ${IS_STORED_SCHEMA} ORDER BY 1`
const SEQUENCES = `
  SELECT c.oid::regclass::text AS name
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE relkind = 'S' AND ${IS_STORED_SCHEMA}`

// With no search path, a regclass is written as its full name, and so becomes the table's id on the other side.
const SAME_SPELLING = `
  SET LOCAL search_path = ''; SET LOCAL datestyle = 'ISO'; SET LOCAL intervalstyle = 'postgres'; SET LOCAL extra_float_digits = 3`

/** Of the tables that are not Inlet's own. */
export interface Copied {
  tables: number
  rows: number
}

/** Copies all rows and sequences into empty tables. Both clients are in a transaction. */
export async function copyRows(origin: pg.PoolClient, target: pg.PoolClient): Promise<Copied> {
  await Promise.all([origin.query(SAME_SPELLING), target.query(SAME_SPELLING)])
  const copied = { tables: 0, rows: 0 }
  const tables = await origin.query<{ name: string; isOwn: boolean; columns: string }>(TABLES)
  for (const { name, isOwn, columns } of tables.rows) {
    const writing = target.query(copyFrom(`COPY ${name} ${columns} FROM STDIN`))
    await pipeline(origin.query(copyTo(`COPY ${name} ${columns} TO STDOUT`)), writing)
    await target.query(`ANALYZE ${name}`)
    if (isOwn) continue
    copied.tables++
    copied.rows += writing.rowCount
  }
  for (const { name } of (await origin.query<{ name: string }>(SEQUENCES)).rows) {
    const { last_value, is_called } = (await origin.query(`SELECT last_value, is_called FROM ${name}`)).rows[0]
    await target.query('SELECT setval($1, $2, $3)', [name, last_value, is_called])
  }
  return copied
}
