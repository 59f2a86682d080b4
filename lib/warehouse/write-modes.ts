// How staged rows meet the rows that a table already has. No mode rewrites a row that has not changed, where it has a key.
import { DELETED, PRESENT, VALID_FROM, VALID_TO } from '../engine/shape/own-columns'
import { type Queryable, quote, quoteAll } from './sql'
import type { TableSql } from './table-sql'

const SAMPLE_ROWS = 200

const differs = (sql: TableSql, names: string[], fresh: string) =>
  names.length > 0 ? `ROW(${sql.of('t', names)}) IS DISTINCT FROM ROW(${fresh})` : 'false'
const valueColumns = ({ names, key }: TableSql) =>
  names.filter((name) => ![...key, VALID_FROM, VALID_TO].includes(name))

export async function upsert(client: Queryable, sql: TableSql): Promise<void> {
  const rest = valueColumns(sql)
  const fresh = sql.of('excluded', rest)
  const action =
    rest.length === 0 ? 'NOTHING' : `UPDATE SET (${quoteAll(rest)}) = ROW(${fresh}) WHERE ${differs(sql, rest, fresh)}`
  await client.query(`${sql.insert()} ON CONFLICT (${quoteAll(sql.key)}) DO ${action}`)
}

export async function patch(client: Queryable, sql: TableSql): Promise<void> {
  const rest = valueColumns(sql)
  const isPresent = (name: string) => `substr(${sql.staged(PRESENT)}, ${sql.target.layout.indexOf(name) + 1}, 1) = '1'`
  const fresh = rest
    .map((name) => `CASE WHEN ${isPresent(name)} THEN ${sql.staged(name)} ELSE t.${quote(name)} END`)
    .join(', ')
  if (rest.length > 0) {
    await client.query(
      `UPDATE ${sql.table} t SET (${quoteAll(rest)}) = ROW(${fresh}) FROM ${sql.stage} s WHERE ${sql.sameKey} AND ${differs(sql, rest, fresh)}`,
    )
  }
  await client.query(`${sql.insert()} ON CONFLICT (${quoteAll(sql.key)}) DO NOTHING`)
}

/** Ends the current version of each record that changed, starts a new one, and counts them. A rebuild also ends those that are gone. */
export async function addVersions(client: Queryable, sql: TableSql, isWhole: boolean): Promise<number> {
  const rest = valueColumns(sql)
  const end = `UPDATE ${sql.table} t SET ${VALID_TO} = now()`
  const isCurrent = `t.${VALID_TO} IS NULL`
  const { rowCount } = await client.query(
    `${end} FROM ${sql.stage} s WHERE ${isCurrent} AND ${sql.sameKey} AND ${differs(sql, rest, sql.staged(...rest))}`,
  )
  if (isWhole) await client.query(`${end} WHERE ${isCurrent} AND NOT ${sql.isStaged}`)
  const values = sql.names.map((name) =>
    name === VALID_FROM ? 'now()' : name === VALID_TO ? 'NULL' : sql.staged(name),
  )
  await client.query(
    `${sql.insert(values.join(', '))} WHERE NOT EXISTS (SELECT FROM ${sql.table} t WHERE ${isCurrent} AND ${sql.sameKey})`,
  )
  return rowCount ?? 0
}

export async function applyDeletions(client: Queryable, sql: TableSql): Promise<void> {
  const marked = `${sql.stage} s WHERE ${sql.staged(DELETED)}`
  await coverInFollowers(
    client,
    sql,
    sql.recordKey.map((name) => sql.staged(name)),
    marked,
  )
  await client.query(
    sql.target.plan.write === 'history'
      ? `UPDATE ${sql.table} t SET ${VALID_TO} = now() FROM ${marked} AND ${sql.sameKey} AND t.${VALID_TO} IS NULL`
      : `DELETE FROM ${sql.table} t USING ${marked} AND ${sql.sameKey}`,
  )
}

/** Deletes the rows that this run was to bring again and did not. */
export async function deleteMissing(client: Queryable, sql: TableSql, within: string): Promise<void> {
  await deleteWhere(client, sql, `${within} ${sql.key.length > 0 ? `AND NOT ${sql.isStaged}` : ''}`)
}

/** A row that is deleted takes its children with it. */
export async function deleteWhere(client: Queryable, sql: TableSql, condition: string): Promise<void> {
  const gone = `${sql.table} t WHERE ${condition}`
  await coverInFollowers(
    client,
    sql,
    sql.recordKey.map((name) => `t.${quote(name)}`),
    gone,
  )
  await client.query(`DELETE FROM ${gone}`)
}

async function coverInFollowers(client: Queryable, sql: TableSql, key: string[], from: string): Promise<void> {
  for (const { covered, plan } of key.length > 0 ? sql.target.children : []) {
    if (covered && plan.followsParent)
      await client.query(
        `INSERT INTO ${covered.name} SELECT 0, ${key.map((value) => `(${value})::text`).join(', ')} FROM ${from}`,
      )
  }
}

/** Judged on a sample. Where nearly every row has changed anyway, emptying the table first is the quicker way. */
export async function hasUnchangedRows(client: Queryable, sql: TableSql): Promise<boolean> {
  const rest = valueColumns(sql)
  const percent = Math.min(100, (100 * SAMPLE_ROWS) / Math.max(1, sql.target.rows.rows))
  const { rows } = await client.query<{ found: boolean }>(
    `SELECT EXISTS (
       SELECT FROM ${sql.stage} s TABLESAMPLE BERNOULLI (${percent}),
         LATERAL (SELECT FROM ${sql.table} t WHERE ${sql.sameKey} AND NOT (${differs(sql, rest, sql.staged(...rest))}) LIMIT 1) same
     ) AS found`,
  )
  return rows[0]?.found ?? false
}
