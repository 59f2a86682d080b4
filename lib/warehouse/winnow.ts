// Takes out of a stage the rows that must not be published.
import { DELETED, DIGEST, ORIGIN, OWNER, PRESENT, VALID_TO } from '../engine/shape/own-columns'
import { parsePath, pointerOf } from '../model/syntax/path'
import { type Queryable, quote } from './sql'
import type { TableSql } from './table-sql'
import type { Target } from './target'

/** Drops the staged rows that are older than the row which the table has, as a lagging replica gives them. */
export async function dropStale(client: Queryable, sql: TableSql): Promise<number> {
  const { plan, layout } = sql.target
  const { field, format } = plan.call.incremental ?? {}
  if (field === undefined || sql.key.length === 0 || plan.write === 'replace') return 0
  const pointer = pointerOf((parsePath(field).steps ?? []).map(String))
  const named = Object.entries({ ...plan.config.columns, ...plan.config.add }).find(
    ([, column]) => (typeof column === 'string' ? column : column.path) === field,
  )
  const name = named?.[0] ?? layout.published.find((column) => column.field === pointer)?.name
  if (name === undefined) return 0
  const [stored, type] = [`t.${quote(name)}`, sql.typeOf(name)]
  // A row that is dated in the future must not shut out its own correction.
  const now = format === 'epoch' ? 'extract(epoch FROM now())' : 'extract(epoch FROM now()) * 1000'
  const isPast = /^(timestamp|date)/.test(type)
    ? `${stored} <= now() + interval '1 day'`
    : /^(bigint|numeric)/.test(type) && (format?.startsWith('epoch') ? `${stored} <= ${now}` : format === undefined)
  if (!isPast) return 0
  const { rowCount } = await client.query(
    `DELETE FROM ${sql.stage} s USING ${sql.table} t WHERE ${sql.sameKey} AND ${stored} > ${sql.staged(name)} AND ${isPast}
     ${plan.write === 'history' ? `AND t.${VALID_TO} IS NULL` : ''}`,
  )
  return rowCount ?? 0
}

/** Of the staged rows with one key, keeps the one with the highest incremental value, or else the last. */
export async function dropSuperseded(client: Queryable, sql: TableSql): Promise<number> {
  const { rows, keyOrder, plan } = sql.target
  if (sql.key.length === 0 || rows.rows <= 1) return 0
  // Characters that were replaced may have made two keys one.
  if (rows.replacedCharacters === 0 && keyOrder.provesDistinct(rows.rows, sql.typeOf(sql.recordKey.at(-1) ?? '')))
    return 0
  if (plan.write === 'patch') await foldPatches(client, sql)
  // Only keys are sorted, and as bytes, which is far cheaper than sorting rows.
  const key = sql.key.map((name) => sql.staged(name) + (sql.typeOf(name) === 'text' ? ' COLLATE "C"' : ''))
  const { rowCount } = await client.query(
    `DELETE FROM ${sql.stage} WHERE ctid = ANY (ARRAY(SELECT place FROM (
       SELECT s.ctid AS place, row_number() OVER (PARTITION BY ${key.join(', ')} ORDER BY ${sql.bestFirst}) AS rank FROM ${sql.stage} s
     ) r WHERE rank > 1))`,
  )
  return rowCount ?? 0
}

/** Several patches of one record in one run add up: each column takes its value from the best patch that has it since any deletion. */
async function foldPatches(client: Queryable, sql: TableSql): Promise<void> {
  const { layout, rows } = sql.target
  const staged = layout.columns.slice(0, rows.width)
  const present = `c${layout.indexOf(PRESENT)}`
  const has = (index: number) => `substr(s.${present}, ${index + 1}, 1) = '1'`
  const folded = staged.flatMap(({ hidden }, index) => (hidden ? [] : [index]))
  const key = sql.staged(...sql.key)
  const isGone = sql.has(DELETED)
    ? `bool_or(${sql.staged(DELETED)}) OVER (PARTITION BY ${key} ORDER BY ${sql.bestFirst})`
    : 'false'
  const counts = (index: number) => (layout.key.includes(index) ? 'true' : `${has(index)} AND NOT gone`)
  const values = folded.map(
    (index) => `(array_agg(s.c${index} ORDER BY ${sql.bestFirst}) FILTER (WHERE ${counts(index)}))[1] AS c${index}`,
  )
  const flags = staged.map((_, index) => `bool_or(${has(index)} OR gone)::int::text`).join(' || ')
  await client.query(
    `UPDATE ${sql.stage} u SET ${folded.map((index) => `c${index} = f.c${index}`).join(', ')}, ${present} = f.present
     FROM (SELECT (array_agg(s.seq ORDER BY ${sql.bestFirst}))[1] AS seq, ${flags} AS present, ${values.join(', ')}
           FROM (SELECT *, ${isGone} AS gone FROM ${sql.stage} s) s GROUP BY ${key} HAVING count(*) > 1) f
     WHERE u.seq = f.seq`,
  )
}

/** Records that are alike in every way are counted, so that two real ones stay two and neither is added again. */
export async function dropAlreadyLoaded(client: Queryable, sql: TableSql): Promise<number> {
  const digest = sql.staged(DIGEST)
  // Rows from before the call was incremental are known by their values.
  const values = sql.names.filter((name) => name !== DIGEST)
  await client.query(
    `UPDATE ${sql.table} t SET ${DIGEST} = ${digest} FROM ${sql.stage} s
     WHERE EXISTS (SELECT FROM ${sql.table} WHERE ${DIGEST} IS NULL)
       AND t.${DIGEST} IS NULL AND ROW(${sql.of('t', values)})::text = ROW(${sql.staged(...values)})::text`,
  )
  const counted = `SELECT s.ctid AS place, s.seq, ${digest} AS digest,
    ${sql.recordKey.length > 0 ? '1' : `row_number() OVER (PARTITION BY ${digest}, ${sql.staged(ORIGIN)} ORDER BY s.seq)`} AS copy FROM ${sql.stage} s`
  const { rowCount } = await client.query(
    `DELETE FROM ${sql.stage} WHERE ctid = ANY (ARRAY(
       SELECT place FROM (SELECT *, row_number() OVER (PARTITION BY digest, copy ORDER BY seq) AS rank FROM (${counted}) c) r
       WHERE rank > 1 OR copy <= (SELECT count(*) FROM ${sql.table} t WHERE t.${DIGEST} = r.digest)))`,
  )
  return rowCount ?? 0
}

export async function dropDeleted(client: Queryable, sql: TableSql): Promise<number> {
  return (await client.query(`DELETE FROM ${sql.stage} s WHERE ${sql.staged(DELETED)}`)).rowCount ?? 0
}

/** The staged rows of a parent row that was dropped go with it, and so does its claim to replace the old ones. Gives how many. */
export async function dropOrphans(client: Queryable, child: Target, owners: string): Promise<number> {
  const { covered, scope, rows, layout } = child
  const isOrphan = (owner: string) => `NOT EXISTS (SELECT FROM ${owners} p WHERE p.seq = ${owner})`
  if (covered) {
    const owner = covered.valueOf(scope.length, 'bigint')
    await client.query(`DELETE FROM ${covered.name} s WHERE ${owner} IS NOT NULL AND ${isOrphan(owner)}`)
  }
  const { rowCount } = await client.query(
    `DELETE FROM ${rows.name} s WHERE ${isOrphan(rows.valueOf(layout.indexOf(OWNER), 'bigint'))}`,
  )
  return rowCount ?? 0
}

/** A patch without an array leaves it alone, so the items to keep are those of the best patch that has it. */
export function bestPatchesWith({ covered, scope }: Target, sql: TableSql): string {
  const key = sql.staged(...sql.key)
  return `(SELECT DISTINCT ON (${key}) s.seq FROM ${sql.stage} s
    WHERE s.seq IN (SELECT c${scope.length}::bigint FROM ${covered?.name}) ORDER BY ${key}, ${sql.bestFirst})`
}
