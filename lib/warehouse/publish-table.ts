import type { WriteMode } from '../model/schema/table'
import { createSchema, lockDefinitions } from './bookkeeping'
import { describeTable, labelOf, recordTable } from './catalog'
import { addKey, alterColumns, createTable, dropKey } from './evolve'
import { type Queryable, quote, quoteAll } from './sql'
import { TableSql } from './table-sql'
import type { Target } from './target'

export interface TableSummary {
  name: string
  write: WriteMode
  /** The rows that this run loaded. */
  rows: number
  /** Records that gave way to a later one with the same key. */
  duplicates: number
  schemaChanges: string[]
}

/** Moves staged rows into their table, inside the run's one transaction. */
export async function publishTable(client: Queryable, target: Target, full: boolean): Promise<TableSummary> {
  const { table, plan, layout, rows, scope } = target
  const stored = await describeTable(client, table)
  const sql = new TableSql(target, stored)
  const { key } = sql
  const wipes = full || (plan.write === 'replace' && scope.length === 0)
  const isKeyed = stored?.primaryKey?.columns.join() === key.join()

  let schemaChanges: string[] = []
  if (stored) {
    // DELETE and not TRUNCATE or a swap: readers go on seeing the old rows, and views, grants and indexes stay.
    if (wipes) await client.query(`DELETE FROM ${sql.table}`)
    const wasOurs = stored.primaryKey?.columns.every((name) => stored.key.includes(name))
    if (stored.primaryKey && !isKeyed && (wasOurs || key.length > 0)) await dropKey(client, table, stored.primaryKey)
    schemaChanges = await alterColumns(client, table, layout.columns, stored, wipes)
  } else {
    await lockDefinitions(client, table.source)
    await createSchema(client, table.source)
    await createTable(client, table, layout.columns)
  }

  const duplicates = key.length > 0 && rows.rows > 1 ? await dropSuperseded(client, sql) : 0
  const keepsRows = stored !== undefined && !wipes
  if (keepsRows && scope.length > 0) await deleteCovered(client, target, sql)
  if (keepsRows && key.length > 0) {
    if (!isKeyed) await addKey(client, table, key)
    await client.query(sql.upsert)
  } else {
    await client.query(sql.insert)
    if (!isKeyed && key.length > 0) await addKey(client, table, key)
  }
  if (!stored && scope.length > 0) await client.query(`CREATE INDEX ON ${sql.table} (${quoteAll(scope)})`)
  await recordTable(client, table, layout.columns, key)
  return { name: labelOf(table), write: plan.write, rows: rows.rows - duplicates, duplicates, schemaChanges }
}

/** A row that is gone for good takes its own children with it. */
async function deleteCovered(client: Queryable, target: Target, sql: TableSql): Promise<void> {
  const keyAsText = sql.key.map((name) => `t.${quote(name)}::text`).join(', ')
  for (const { covered } of sql.key.length > 0 ? target.followers : []) {
    await client.query(
      `INSERT INTO ${covered?.name} SELECT 0, ${keyAsText} FROM ${sql.table} t WHERE ${sql.isCovered} AND NOT ${sql.isStaged}`,
    )
  }
  await client.query(`DELETE FROM ${sql.table} t WHERE ${sql.isCovered}`)
}

/** Of the staged rows with one key, keeps the last. Only keys are sorted, which is far cheaper than sorting rows. */
async function dropSuperseded(client: Queryable, sql: TableSql): Promise<number> {
  const { rowCount } = await client.query(
    `DELETE FROM ${sql.stage} WHERE ctid = ANY (ARRAY(
       SELECT place FROM (
         SELECT s.ctid AS place, row_number() OVER (PARTITION BY ${sql.staged(sql.key)} ORDER BY s.seq DESC) AS rank FROM ${sql.stage} s
       ) ranked WHERE rank > 1))`,
  )
  return rowCount ?? 0
}
