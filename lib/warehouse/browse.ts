import type pg from 'pg'
import { InletError, type Problem, toProblem } from '../model/errors'
import { hasBookkeeping } from './bookkeeping'
import { describeTable, type StoredTable } from './catalog'
import { explainQueryError } from './query'
import { quote, quoteAll } from './sql'
import type { Operator, TableView } from './table-view'
import { type Read, timedRead } from './timed-read'

const MOST_CELL_CHARACTERS = 10_000
const SECONDS = 15
const MOST_COUNTED_BLOCKS = 2000
const SAMPLED_BLOCKS = 1000
const IN_DISK_ORDER =
  "SELECT set_config('synchronize_seqscans', 'off', true), set_config('max_parallel_workers_per_gather', '0', true)"

const TESTS: Record<Operator, (column: string, value: () => string) => string> = {
  is: (column, value) => `${column} = ${value()}`,
  not: (column, value) => `${column} IS DISTINCT FROM ${value()}`,
  contains: (column, value) => `strpos(lower(${column}::text), lower(${value()})) > 0`,
  above: (column, value) => `${column} > ${value()}`,
  from: (column, value) => `${column} >= ${value()}`,
  below: (column, value) => `${column} < ${value()}`,
  to: (column, value) => `${column} <= ${value()}`,
  null: (column) => `${column} IS NULL`,
  filled: (column) => `${column} IS NOT NULL`,
}

export interface LoadedTable {
  name: string
  sync: string
  loadedAt: string
  rows: number
  estimated: boolean
}

export interface TablePage {
  columns: { name: string; type: string; key: boolean }[]
  /** Cells are text, so that numbers keep every digit. Very long ones are cut short. */
  rows: (string | null)[][]
  hasMore: boolean
  /** How many rows pass the filters, where the table is small enough to count them. */
  matches?: number
  /** Where the pages before and after start from. */
  firstKey?: string[]
  lastKey?: string[]
  /** Why there are no rows: a filter that does not suit its column, or a query that took too long. */
  problem?: Problem
}

export async function findTables(pool: pg.Pool, source: string): Promise<Omit<LoadedTable, 'rows' | 'estimated'>[]> {
  if (!(await hasBookkeeping(pool))) return []
  const { rows } = await pool.query<{ name: string; sync: string; loaded_at: Date }>(
    "SELECT name, sync, loaded_at FROM _inlet.tables WHERE source = $1 AND relation = to_regclass(format('%I.%I', source, name)) ORDER BY name",
    [source],
  )
  return rows.map(({ name, sync, loaded_at }) => ({ name, sync, loadedAt: loaded_at.toISOString() }))
}

async function blocksOf(read: Read, table: string): Promise<number> {
  const [row] = await read("SELECT pg_relation_size($1::regclass) / current_setting('block_size')::int", [table])
  return Number(row?.[0])
}

/** A large table is counted from a sample of its blocks, which unlike the planner's figure is right just after a load. */
async function countRows(read: Read, table: string): Promise<Pick<LoadedTable, 'rows' | 'estimated'>> {
  const blocks = await blocksOf(read, table)
  const estimated = blocks > MOST_COUNTED_BLOCKS
  const share = estimated ? SAMPLED_BLOCKS / blocks : 1
  const [row] = await read(
    `SELECT count(*) FROM ${table} ${estimated ? `TABLESAMPLE SYSTEM (${share * 100}) REPEATABLE (0)` : ''}`,
  )
  const rows = Number(row?.[0]) / share
  return { rows: estimated ? Math.round(Number(rows.toPrecision(2))) : rows, estimated }
}

/** The tables that a source's syncs have loaded. */
export async function listTables(pool: pg.Pool, source: string): Promise<LoadedTable[]> {
  const counted = (name: string) => timedRead(pool, SECONDS, (read) => countRows(read, quote(source, name)))
  return Promise.all(
    (await findTables(pool, source)).map(async (table) => ({ ...table, ...(await counted(table.name)) })),
  )
}

/** Finds only tables that Inlet loaded, whatever names it is given. */
export async function findLoaded(pool: pg.Pool, source: string, name: string): Promise<StoredTable> {
  const found = (await findTables(pool, source)).find((table) => table.name === name)
  const stored = found && (await describeTable(pool, { source, ...found }))
  if (!stored) {
    throw new InletError({
      code: 'table',
      message: `${source}.${name} has not been loaded.`,
      fix: 'Run the sync that loads it.',
    })
  }
  return stored
}

/**
 * One page. In the order of the key it starts from the neighbouring page's edge, so that any depth costs the same.
 * Any other order has to read every row whatever the page, and so uses `offset`.
 */
export async function readTable(
  pool: pg.Pool,
  source: string,
  name: string,
  { offset, limit, ...view }: TableView & { offset: number; limit: number },
): Promise<TablePage> {
  const stored = await findLoaded(pool, source, name)
  const key = stored.primaryKey?.columns ?? []
  const columns = [...stored.types].map(([name, type]) => ({ name, type, key: key.includes(name) }))
  const table = quote(source, name)
  const { sort, filters = [] } = view
  const values: string[] = []
  const bind = (value: string) => `$${values.push(value)}`
  const conditions = [
    'true',
    ...filters.map(({ column, operator, value }) => TESTS[operator](quote(column), () => bind(value))),
  ]
  const matching = { where: conditions.join(' AND '), values: [...values] }

  const isByKey = key.length > 0 && (!sort || sort.column === key[0])
  const edge = isByKey ? [view.before, view.after].find((each) => each?.length === key.length) : undefined
  const isBackwards = edge !== undefined && edge === view.before
  const direction = Boolean(sort?.descending) === isBackwards ? 'ASC' : 'DESC'
  if (edge) conditions.push(`(${quoteAll(key)}) ${direction === 'ASC' ? '>' : '<'} (${edge.map(bind)})`)
  const order = [
    ...(sort && !isByKey ? [`${quote(sort.column)} ${direction} NULLS LAST`] : []),
    ...(sort && key.length === 0 ? ['ctid'] : key.map((column) => `${quote(column)} ${direction}`)),
  ]
  const cells = columns.map(({ name }) => `left(${quote(name)}::text, ${MOST_CELL_CHARACTERS})`)
  const select = `SELECT ${[...cells, ...key.map((column) => `${quote(column)}::text`)]} FROM (
    SELECT * FROM ${table} WHERE ${conditions.join(' AND ')} ${order.length > 0 ? `ORDER BY ${order}` : ''}
    OFFSET ${edge ? 0 : offset} LIMIT ${limit + 1}) page`

  try {
    return await timedRead(pool, SECONDS, async (read) => {
      // With no key, rows come as they lie on the disk, which needs no sort but a scan that starts at the top.
      if (order.length === 0) await read(IN_DISK_ORDER)
      const found = await read(select, values)
      const rows = isBackwards ? found.slice(0, limit).reverse() : found.slice(0, limit)
      const keyOf = (row?: (string | null)[]) => (isByKey ? (row?.slice(columns.length) as string[]) : undefined)
      const hasMore = isBackwards || found.length > limit
      const isSmall = (await blocksOf(read, table)) <= MOST_COUNTED_BLOCKS
      const counted =
        filters.length > 0 &&
        isSmall &&
        (await read(`SELECT count(*) FROM ${table} WHERE ${matching.where}`, matching.values))
      return {
        columns,
        rows: rows.map((row) => row.slice(0, columns.length)),
        hasMore,
        matches: counted ? Number(counted[0]?.[0]) : undefined,
        firstKey: keyOf(rows[0]),
        lastKey: keyOf(rows.at(-1)),
      }
    })
  } catch (error) {
    const problem = toProblem(explainQueryError(error, 'Change or remove the filter or the sort.'))
    return { columns, rows: [], hasMore: false, problem }
  }
}
