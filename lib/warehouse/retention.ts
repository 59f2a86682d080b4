import pg from 'pg'
import { loadCalendar, shift } from '../engine/dates/load'
import { InletError } from '../model/errors'
import { parsePeriod } from '../model/syntax/period'
import type { TablePlan } from '../model/tables'
import { type Queryable, quote } from './sql'
import { TableSql } from './table-sql'
import { deleteWhere } from './write-modes'

const DAY = /^(\d{4})-?(\d\d)(?:-?(\d\d))?/

/** A table that takes its parent's partitions keeps them as long. */
export function retentionOf({ config, inheritsPartition, parent }: TablePlan): string | undefined {
  return config.retention ?? (inheritsPartition && parent ? retentionOf(parent) : undefined)
}

/** Tells which values of a partition column are older than the retention, counted back from the run's date. */
async function expiryTest(retention: string, runDate: string, column: string): Promise<(value: string) => boolean> {
  const calendar = await loadCalendar('uuuuMMdd')
  const oldest = calendar.spell(shift(calendar.parse(runDate), parsePeriod(retention), -1))
  return (value) => {
    const [, year, month, day = '31'] = DAY.exec(value) ?? []
    if (year && Number(month) <= 12) return `${year}${month}${day}` < oldest
    const message = `"retention" needs dates, but the partition column "${column}" has "${value}".`
    throw new InletError({
      code: 'table',
      message,
      fix: 'Put the date first under "partition", written as 2024-01-31 or 20240131.',
    })
  }
}

export async function dropExpired(client: Queryable, sql: TableSql, retention: string, runDate: string): Promise<void> {
  const name = sql.target.plan.partition[0] as string
  const column = quote(name)
  // One step through the index for each partition, and not a pass over every row.
  const { rows } = await client.query<{ value: string }>(
    `WITH RECURSIVE found AS (
       (SELECT ${column} AS value FROM ${sql.table} ORDER BY 1 LIMIT 1)
       UNION ALL SELECT (SELECT ${column} FROM ${sql.table} WHERE ${column} > found.value ORDER BY 1 LIMIT 1) FROM found WHERE found.value IS NOT NULL
     ) SELECT to_json(value) #>> '{}' AS value FROM found WHERE value IS NOT NULL`,
  )
  const expired = rows.map(({ value }) => value).filter(await expiryTest(retention, runDate, name))
  if (expired.length === 0) return
  const condition = `t.${column} IN (${expired.map(pg.escapeLiteral).join(', ')})`
  // Children are published later, and those of a record that came already expired must not be.
  for (const child of sql.target.children.filter(({ plan }) => plan.followsParent)) {
    const parentKey = new TableSql(child, undefined).staged(...child.scope)
    const { rowCount } = await client.query(
      `DELETE FROM ${child.rows.name} s USING ${sql.table} t WHERE ${condition} AND (${parentKey}) = (${sql.of('t', sql.recordKey)})`,
    )
    child.droppedRows += rowCount ?? 0
  }
  await deleteWhere(client, sql, condition)
}
