import type { Column } from '../engine/shape/layout'
import type { WriteMode } from '../model/schema/table'
import { createSchema, lockDefinitions } from './bookkeeping'
import { describeTable, isColumnType, labelOf, recordTable, type TableName } from './catalog'
import { addKey, alterColumns, createTable, dropKey, sqlTypeOf } from './evolve'
import { type Queryable, quote, quoteAll } from './sql'
import type { Stage } from './stage'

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
export async function publishTable(
  client: Queryable,
  table: TableName,
  stage: Stage,
  write: WriteMode,
  full: boolean,
): Promise<TableSummary> {
  const { layout } = stage
  const { columns } = layout
  const target = quote(table.source, table.name)
  const stored = await describeTable(client, table)
  // A run with no records has not met its key's columns, unless an earlier one did.
  const keyIndexes = write === 'append' || layout.key.some((index) => index < 0) ? [] : layout.key
  const key = keyIndexes.map((index) => (columns[index] as Column).name)

  let schemaChanges: string[] = []
  let isKeyed = false
  if (stored) {
    isKeyed = stored.primaryKey?.columns.join() === key.join()
    const wasOurs = stored.primaryKey?.columns.every((name) => stored.key.includes(name))
    if (stored.primaryKey && !isKeyed && (wasOurs || key.length > 0)) await dropKey(client, table, stored.primaryKey)
    schemaChanges = await alterColumns(client, table, columns, stored)
  } else {
    await lockDefinitions(client, table.source)
    await createSchema(client, table.source)
    await createTable(client, table, columns)
  }

  const values = columns.map((column, index) => {
    const chosen = stored?.types.get(column.name)
    return stage.valueOf(index, chosen === undefined || isColumnType(chosen) ? sqlTypeOf(column) : chosen)
  })
  const duplicates =
    key.length > 0 && stage.rows > 1
      ? await dropSuperseded(
          client,
          stage,
          keyIndexes.map((index) => values[index] as string),
        )
      : 0
  const names = columns.map(({ name }) => name)
  const insert = `INSERT INTO ${target} AS t ${names.length > 0 ? `(${quoteAll(names)})` : ''} SELECT ${values.join(', ')} FROM ${stage.name} s`

  // DELETE and not TRUNCATE or a swap: readers go on seeing the old rows, and views, grants and indexes stay.
  const wipes = write === 'replace' || full
  if (stored && wipes) await client.query(`DELETE FROM ${target}`)
  if (stored && !wipes && write === 'merge' && key.length > 0) {
    if (!isKeyed) await addKey(client, table, key)
    await client.query(
      `${insert} ON CONFLICT (${quoteAll(key)}) ${updateIfChanged(names.filter((name) => !key.includes(name)))}`,
    )
  } else {
    await client.query(insert)
    if (!isKeyed && key.length > 0) await addKey(client, table, key)
  }
  await recordTable(client, table, columns, key)
  await client.query(`DROP TABLE ${stage.name}`)
  return { name: labelOf(table), write, rows: stage.rows - duplicates, duplicates, schemaChanges }
}

function updateIfChanged(names: string[]): string {
  if (names.length === 0) return 'DO NOTHING'
  const rowOf = (alias: string) => `ROW(${names.map((name) => `${alias}.${quote(name)}`).join(', ')})`
  return `DO UPDATE SET (${quoteAll(names)}) = ${rowOf('excluded')} WHERE ${rowOf('t')} IS DISTINCT FROM ${rowOf('excluded')}`
}

/** Of the staged rows with one key, keeps the last. Only keys are sorted, which is far cheaper than sorting rows. */
async function dropSuperseded(client: Queryable, stage: Stage, key: string[]): Promise<number> {
  const { rowCount } = await client.query(
    `DELETE FROM ${stage.name} WHERE ctid = ANY (ARRAY(
       SELECT place FROM (
         SELECT s.ctid AS place, row_number() OVER (PARTITION BY ${key.join(', ')} ORDER BY s.seq DESC) AS rank FROM ${stage.name} s
       ) ranked WHERE rank > 1))`,
  )
  return rowCount ?? 0
}
