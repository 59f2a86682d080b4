import type { TableName } from './catalog'
import { type Queryable, quote } from './sql'

/** What a run did to a table. Rows that are replaced with no regard to a key count as deleted and added. */
export interface RowChanges {
  added: number
  changed: number
  deleted: number
}

/** Postgres counts each transaction's writes anyway, so this costs a load nothing. Two readings give what came between. */
export async function readCounters(client: Queryable, { source, name }: TableName): Promise<RowChanges> {
  const { rows } = await client.query<RowChanges>(
    `SELECT coalesce(pg_stat_get_xact_tuples_inserted(t), 0)::float8 AS added,
            coalesce(pg_stat_get_xact_tuples_updated(t), 0)::float8 AS changed,
            coalesce(pg_stat_get_xact_tuples_deleted(t), 0)::float8 AS deleted
     FROM to_regclass($1) t`,
    [quote(source, name)],
  )
  return rows[0] as RowChanges
}

/** In a history, a change ends one version and adds another, and a deletion only ends one. */
export function changesBetween(before: RowChanges, after: RowChanges, newVersions?: number): RowChanges {
  const [added, changed, deleted] = [
    after.added - before.added,
    after.changed - before.changed,
    after.deleted - before.deleted,
  ]
  if (newVersions === undefined) return { added, changed, deleted }
  return { added: added - newVersions, changed: newVersions, deleted: deleted + changed - newVersions }
}
