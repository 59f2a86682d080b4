import type pg from 'pg'
import { parseJson } from '../../json/parse'
import { InletError } from '../../model/errors'
import { explainQueryError, type RecordsReader, SEARCH_FIRST, selectRecords, subqueryOf } from '../query'
import { sqlStateOf } from '../sql'
import { type Read, timedRead } from '../timed-read'
import { inlineValues } from './inline-values'
import { prepareSandbox, READ } from './set-up'

const CONSOLE = { rows: 1000, seconds: 15, bytes: 20e6, cellCharacters: 10_000 }
const FOR_EACH = { seconds: 120, bytes: 500e6 }
const LEADING = /^(\s|\(|--.*|\/\*[\s\S]*?\*\/)*/

export interface ConsoleResult {
  columns: { name: string; type: string }[]
  /** As Postgres spells them, so that nothing is rounded. */
  rows: (string | null)[][]
  /** Whether there are more rows than these. */
  truncated: boolean
  milliseconds: number
}

/** `schema` is searched first for a table whose name stands alone. */
export function runInConsole(
  pool: pg.Pool,
  sql: string,
  { schema = 'public', seconds = CONSOLE.seconds } = {},
): Promise<ConsoleResult> {
  return inSandbox(pool, sql, seconds, async (read, query) => {
    const started = performance.now()
    await read(SEARCH_FIRST, [schema])
    const lists = async (select: string, most: number): Promise<string[][]> =>
      (await linesOf(read, select, most, CONSOLE.bytes)).map((line) => JSON.parse(line))
    // One row of nulls, which has the query's columns and does not run it.
    const blank = `(SELECT) one LEFT JOIN (SELECT * FROM ${query} q LIMIT 0) q`
    const [names = []] = await lists(
      `SELECT to_json(ARRAY(SELECT json_object_keys(to_json(b.*)))) FROM (SELECT q.* FROM ${blank} ON true) b`,
      1,
    )
    if (names.length === 0) throw new InletError({ code: 'usage', message: 'The query selects no columns.' })
    // Names may repeat, so columns go by their place.
    const places = names.map((_, index) => `c${index}`)
    const listOf = (cell: (place: string) => string) => `SELECT to_json(ARRAY[${places.map(cell)}])`
    const [types = []] = await lists(
      `${listOf((place) => `pg_typeof(${place})::text`)} FROM ${blank} (${places}) ON true`,
      1,
    )
    const cells = listOf((place) => `left(${place}::text, ${CONSOLE.cellCharacters})`)
    const rows = await lists(`${cells} FROM ${query} q (${places}) LIMIT ${CONSOLE.rows + 1}`, CONSOLE.rows + 1)
    return {
      columns: names.map((name, index) => ({ name, type: (types[index] ?? '').replace(' with time zone', 'tz') })),
      rows: rows.slice(0, CONSOLE.rows),
      truncated: rows.length > CONSOLE.rows,
      milliseconds: performance.now() - started,
    }
  })
}

/** Like `queryRecords`, for SQL whose author does not hold the database's credentials. */
export const sandboxedRecords: RecordsReader = (pool, sql, values, limit, schema) =>
  inSandbox(pool, inlineValues(sql, values), FOR_EACH.seconds, async (read, query) => {
    if (schema) await read(SEARCH_FIRST, [schema])
    return (await linesOf(read, selectRecords(query, limit), limit, FOR_EACH.bytes)).map((line) => parseJson(line))
  })

async function linesOf(read: Read, select: string, rows: number, bytes: number): Promise<string[]> {
  return (await read(`SELECT ${READ}($1, $2, $3)`, [select, rows, bytes])).map(([line]) => line ?? 'null')
}

async function inSandbox<T>(
  pool: pg.Pool,
  sql: string,
  seconds: number,
  work: (read: Read, query: string) => Promise<T>,
): Promise<T> {
  // The role is what keeps a query from writing. This only gives a better message than a syntax error.
  if (!/^(select|with|values|table)\b/i.test(sql.replace(LEADING, '')))
    throw new InletError({
      code: 'usage',
      message: 'This only reads: a query starts with SELECT, WITH, VALUES or TABLE.',
      fix: 'To change data, use psql.',
    })
  try {
    await prepareSandbox(pool)
    return await timedRead(pool, seconds, (read) => work(read, subqueryOf(sql)))
  } catch (error) {
    const state = sqlStateOf(error)
    if (state === '42501')
      throw explainQueryError(
        error,
        "SQL in the web app can read synced tables and your own, but not Inlet's tables or the server's files.",
      )
    throw explainQueryError(error, state === '42601' ? 'Check the query, and send one statement at a time.' : undefined)
  }
}
