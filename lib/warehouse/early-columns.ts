// Adding a column locks its table until the transaction ends. Done inside publishing, that would keep readers waiting
// for as long as the rows take. So new columns are added just before, in an instant, and taken away if publishing fails.
import type pg from 'pg'
import { describeTable, recordColumns } from './catalog'
import { alter, alterColumns, planChanges } from './evolve'
import { inTransaction, quote } from './sql'
import type { Target } from './target'

export async function addColumnsEarly(pool: pg.Pool, target: Target): Promise<void> {
  if (!target.mayNeedColumns) return
  const added = await inTransaction(pool, async (client) => {
    const stored = await describeTable(client, target.table)
    const additions = stored ? planChanges(target, stored).filter(({ from }) => from === undefined) : []
    if (!stored || additions.length === 0) return []
    await alterColumns(client, target.table, additions, false)
    const kept = stored.columns.filter(({ name }) => stored.types.has(name))
    await recordColumns(client, target.table, [...kept, ...additions.map(({ column }) => column)])
    return additions
  })
  target.addedEarly.push(...added)
}

/** Only columns that are still empty go, since a commit whose answer was lost may have gone through. */
export async function removeEarlyColumns(pool: pg.Pool, { table, addedEarly }: Target): Promise<void> {
  const names = addedEarly.map(({ column }) => column.name)
  if (names.length === 0) return
  await inTransaction(pool, async (client) => {
    const stored = await describeTable(client, table)
    const isFilled = names.map((name) => `${quote(name)} IS NOT NULL`).join(' OR ')
    if (
      !stored ||
      (await client.query(`SELECT FROM ${quote(table.source, table.name)} WHERE ${isFilled} LIMIT 1`)).rowCount
    )
      return
    await alter(client, table, names.map((name) => `DROP ${quote(name)}`).join(', '))
    await recordColumns(
      client,
      table,
      stored.columns.filter(({ name }) => !names.includes(name)),
    )
  })
}
