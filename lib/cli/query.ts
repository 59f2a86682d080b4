import pg from 'pg'
import { JSON_NUMBER } from '../json/exact'
import { plural } from '../model/plural'
import { type QueryResult, runQuery } from '../warehouse/query'
import { withTablesOf } from './tables-database'
import { formatTable, paint, print } from './terminal'

const { BOOL, INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC, JSON: JSON_TEXT, JSONB } = pg.types.builtins
const NUMBERS: number[] = [INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC]

export async function query(
  sql: string,
  options: { json?: boolean; source?: string; param?: string[] },
): Promise<void> {
  const result = await withTablesOf(options, (pool) => runQuery(pool, sql))
  if (options.json) return print(toJson(result))
  print(formatTable([result.columns.map(({ name }) => name)], result.rows, false))
  print(paint('dim', `(${plural(result.rows.length, 'row')})`))
}

/** Written from Postgres's own text, so that no number passes through a double. */
function toJson({ columns, rows }: QueryResult): string {
  const objects = rows.map((row) =>
    columns.map(({ name, typeId }, index) => `${JSON.stringify(name)}:${cellJson(row[index] ?? null, typeId)}`),
  )
  return `[${objects.map((fields) => `{${fields.join(',')}}`).join(',\n ')}]`
}

function cellJson(text: string | null, typeId: number): string {
  if (text === null) return 'null'
  if (typeId === BOOL) return String(text === 't')
  const isJson = typeId === JSON_TEXT || typeId === JSONB || (NUMBERS.includes(typeId) && JSON_NUMBER.test(text))
  return isJson ? text : JSON.stringify(text)
}
