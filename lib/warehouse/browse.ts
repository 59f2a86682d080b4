import type pg from 'pg'
import { InletError } from '../model/errors'
import { hasBookkeeping } from './bookkeeping'
import { describeTable, type StoredTable } from './catalog'
import { quote, quoteAll } from './sql'

const MOST_CELL_CHARACTERS = 10_000

export interface LoadedTable {
  name: string
  sync: string
  loadedAt: string
  rows: number
}

export interface TablePage {
  columns: { name: string; type: string; key: boolean }[]
  /** Cells are text, so that numbers keep every digit. Very long ones are cut short. */
  rows: (string | null)[][]
  total: number
}

async function findTables(pool: pg.Pool, source: string): Promise<Omit<LoadedTable, 'rows'>[]> {
  if (!(await hasBookkeeping(pool))) return []
  const { rows } = await pool.query<{ name: string; sync: string; loaded_at: Date }>(
    "SELECT name, sync, loaded_at FROM _inlet.tables WHERE source = $1 AND relation = to_regclass(format('%I.%I', source, name)) ORDER BY name",
    [source],
  )
  return rows.map(({ name, sync, loaded_at }) => ({ name, sync, loadedAt: loaded_at.toISOString() }))
}

async function countRows(pool: pg.Pool, source: string, name: string): Promise<number> {
  return Number((await pool.query(`SELECT count(*) FROM ${quote(source, name)}`)).rows[0].count)
}

/** The tables that a source's syncs have loaded. */
export async function listTables(pool: pg.Pool, source: string): Promise<LoadedTable[]> {
  const tables = await findTables(pool, source)
  return Promise.all(tables.map(async (table) => ({ ...table, rows: await countRows(pool, source, table.name) })))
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

export async function readTable(
  pool: pg.Pool,
  source: string,
  name: string,
  page: { offset: number; limit: number },
): Promise<TablePage> {
  const stored = await findLoaded(pool, source, name)
  const key = stored.primaryKey?.columns ?? []
  const columns = [...stored.types].map(([name, type]) => ({ name, type, key: key.includes(name) }))
  const cells = columns.map((column) => `left(${quote(column.name)}::text, ${MOST_CELL_CHARACTERS})`)
  const order = key.length > 0 ? `ORDER BY ${quoteAll(key)}` : 'ORDER BY ctid'
  const { rows } = await pool.query<(string | null)[]>({
    text: `SELECT ${cells.join(', ')} FROM (SELECT * FROM ${quote(source, name)} ${order} OFFSET $1 LIMIT $2) page`,
    values: [page.offset, page.limit],
    rowMode: 'array',
  })
  return { columns, rows, total: await countRows(pool, source, name) }
}
