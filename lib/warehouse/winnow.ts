// Takes out of a stage the rows that must not be published.
import { DELETED, DIGEST, OWNER, PRESENT } from '../engine/shape/own-columns'
import type { Queryable } from './sql'
import type { TableSql } from './table-sql'
import type { Target } from './target'

async function deleteRanked(client: Queryable, { stage }: TableSql, ranking: string, loses: string): Promise<number> {
  // Only keys are sorted, which is far cheaper than sorting rows.
  const { rowCount } = await client.query(
    `DELETE FROM ${stage} WHERE ctid = ANY (ARRAY(SELECT place FROM (SELECT s.ctid AS place, ${ranking} FROM ${stage} s) r WHERE ${loses}))`,
  )
  return rowCount ?? 0
}

/** Of the staged rows with one key, keeps the one with the highest incremental value, or else the last. */
export async function dropSuperseded(client: Queryable, sql: TableSql): Promise<number> {
  if (sql.key.length === 0 || sql.target.rows.rows <= 1) return 0
  if (sql.target.plan.write === 'patch') await foldPatches(client, sql)
  return deleteRanked(
    client,
    sql,
    `row_number() OVER (PARTITION BY ${sql.staged(...sql.key)} ORDER BY ${sql.bestFirst}) AS rank`,
    'rank > 1',
  )
}

/** Several patches of one record in one run add up: each column takes its value from the best patch that has it. */
async function foldPatches(client: Queryable, sql: TableSql): Promise<void> {
  const { layout, rows } = sql.target
  const staged = layout.columns.slice(0, rows.width)
  const present = `c${layout.indexOf(PRESENT)}`
  const has = (index: number) => `substr(s.${present}, ${index + 1}, 1) = '1'`
  const folded = staged.flatMap(({ hidden }, index) => (hidden ? [] : [index]))
  const values = folded.map(
    (index) => `(array_agg(s.c${index} ORDER BY ${sql.bestFirst}) FILTER (WHERE ${has(index)}))[1] AS c${index}`,
  )
  const flags = staged.map((_, index) => `bool_or(${has(index)})::int::text`).join(' || ')
  await client.query(
    `UPDATE ${sql.stage} u SET ${folded.map((index) => `c${index} = f.c${index}`).join(', ')}, ${present} = f.present
     FROM (SELECT (array_agg(s.seq ORDER BY ${sql.bestFirst}))[1] AS seq, ${flags} AS present, ${values.join(', ')}
           FROM ${sql.stage} s GROUP BY ${sql.staged(...sql.key)} HAVING count(*) > 1) f
     WHERE u.seq = f.seq`,
  )
}

/** Records that are alike in every way are counted, so that two real ones stay two and neither is added again. */
export async function dropAlreadyLoaded(client: Queryable, sql: TableSql): Promise<number> {
  const digest = sql.staged(DIGEST)
  const loaded = `(SELECT count(*) FROM ${sql.table} t WHERE t.${DIGEST} = r.digest)`
  const ranking = `${digest} AS digest, row_number() OVER (PARTITION BY ${digest} ORDER BY s.seq) AS rank`
  return deleteRanked(client, sql, ranking, `${sql.recordKey.length > 0 ? 'rank > 1 OR' : ''} rank <= ${loaded}`)
}

export async function dropDeleted(client: Queryable, sql: TableSql): Promise<number> {
  return (await client.query(`DELETE FROM ${sql.stage} s WHERE ${sql.staged(DELETED)}`)).rowCount ?? 0
}

/** The staged rows of a parent row that was dropped go with it. Gives how many. */
export async function dropOrphans(client: Queryable, child: Target, parent: Target): Promise<number> {
  const owner = child.rows.valueOf(child.layout.indexOf(OWNER), 'bigint')
  const { covered, scope } = child
  // A patch without the array leaves it alone, so the items to keep are those of the last patch that had it.
  const owners =
    covered && parent.plan.write === 'patch' && child.plan.kind === 'array'
      ? `(SELECT max(c${scope.length}::bigint) AS seq FROM ${covered.name} GROUP BY ${scope.map((_, index) => `c${index}`).join(', ')})`
      : parent.rows.name
  const { rowCount } = await client.query(
    `DELETE FROM ${child.rows.name} s WHERE NOT EXISTS (SELECT FROM ${owners} p WHERE p.seq = ${owner})`,
  )
  return rowCount ?? 0
}
