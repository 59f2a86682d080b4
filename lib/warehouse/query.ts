import type pg from 'pg'
import { parseJson } from '../json/parse'
import type { Json } from '../json/value'
import { InletError, messageOf } from '../model/errors'
import { AS_TEXT, explainDatabaseError, inTransaction, sqlStateOf } from './sql'

export interface QueryResult {
  columns: { name: string; typeId: number }[]
  /** As Postgres spells them, so that nothing is rounded. */
  rows: (string | null)[][]
}

export const SEARCH_FIRST =
  "SELECT set_config('search_path', quote_ident($1) || ', ' || current_setting('search_path'), true)"

/** Runs one statement that may only read. That guards against slips, not against the person who holds the credentials. */
export async function runQuery(
  pool: pg.Pool,
  sql: string,
  values: (string | null)[] = [],
  schema?: string,
): Promise<QueryResult> {
  const query = { text: sql, values, rowMode: 'array' as const, types: AS_TEXT, queryMode: 'extended' }
  try {
    const { fields, rows } = await inTransaction(
      pool,
      async (client) => {
        if (schema) await client.query(SEARCH_FIRST, [schema])
        return client.query<(string | null)[]>(query)
      },
      'BEGIN READ ONLY',
    )
    return { columns: fields.map(({ name, dataTypeID }) => ({ name, typeId: dataTypeID })), rows }
  } catch (error) {
    throw explainQueryError(error)
  }
}

export function explainQueryError(error: unknown, advice?: string): unknown {
  const state = sqlStateOf(error)
  if (!state) return explainDatabaseError(error)
  const fix = state === '25006' ? 'This only reads. To change data, use psql.' : (error as pg.DatabaseError).hint
  return new InletError({
    code: 'database',
    message: `The query failed: ${messageOf(error)}.`,
    fix: advice ?? fix ?? (state === '42P01' ? 'Tables are named SOURCE.TABLE.' : 'Check the statement.'),
  })
}

/** A user's statement in brackets, less any semicolon at its end. */
export const subqueryOf = (sql: string) => `(${sql.trimEnd().replace(/;(\s*--[^\n']*)*$/, '')}\n)`

/** Gives each row of a query as an object. */
export type RecordsReader = (
  pool: pg.Pool,
  sql: string,
  values: (string | null)[],
  limit: number,
  schema?: string,
) => Promise<Json[]>

export const selectRecords = (subquery: string, limit: number) =>
  `SELECT to_json(q.*) FROM ${subquery} q LIMIT ${limit}`

export const queryRecords: RecordsReader = async (pool, sql, values, limit, schema) => {
  const { rows } = await runQuery(pool, selectRecords(subqueryOf(sql), limit), values, schema)
  return rows.map(([text]) => parseJson(text ?? 'null'))
}
