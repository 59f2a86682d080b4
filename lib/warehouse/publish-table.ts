import { digestOf } from '../engine/rows/digest'
import { DELETED, DIGEST, VALID_TO } from '../engine/shape/own-columns'
import type { WriteMode } from '../model/schema/table'
import { needsDigest, PARENT_DIGEST } from '../model/tables'
import { createSchema, lockDefinitions } from './bookkeeping'
import { labelOf, recordTable, type StoredTable } from './catalog'
import { addKey, alterColumns, createTable, dropKey, planChanges } from './evolve'
import { renameColumns } from './rename-columns'
import { dropExpired, retentionOf } from './retention'
import { changesBetween, type RowChanges, readCounters } from './row-counts'
import { type Queryable, quote, quoteAll } from './sql'
import { TableSql } from './table-sql'
import type { Target } from './target'
import { bestPatchesWith, dropAlreadyLoaded, dropDeleted, dropOrphans, dropStale, dropSuperseded } from './winnow'
import { addVersions, applyDeletions, deleteMissing, hasUnchangedRows, patch, upsert } from './write-modes'

export interface TableSummary {
  name: string
  write: WriteMode
  /** The rows that this run loaded. */
  rows: number
  /** Records that gave way to another with the same key. */
  duplicates: number
  /** Records that were marked as deleted. */
  deleted: number
  /** Set for the table of rejected records, whose rows do not count as loaded. */
  isRejects?: boolean
  schemaChanges: string[]
  /** Missing if the table was left alone. */
  changes?: RowChanges
}

/** Moves staged rows into their table, inside the run's one transaction. Parents come before their children. */
export async function publishTable(client: Queryable, target: Target, runDate: string): Promise<TableSummary> {
  const { table, plan, layout, scope, rebuilds } = target
  const stored = await renameColumns(client, target)
  if (stored && target.isLeft && !rebuilds)
    return { name: labelOf(table), write: plan.write, rows: 0, duplicates: 0, deleted: 0, schemaChanges: [] }
  const counters = await readCounters(client, table)
  const sql = new TableSql(target, stored)
  const primaryKey = plan.write === 'history' ? [] : sql.key
  const isKeyed = stored?.primaryKey?.columns.join() === primaryKey.join()
  const replacesAll = plan.write !== 'history' && (rebuilds || (plan.write === 'replace' && scope.length === 0))
  const changes = stored ? planChanges(target, stored) : []

  // DELETE and not TRUNCATE or a swap: readers go on seeing the old rows, and views, grants and indexes stay.
  const keepsUnchanged =
    replacesAll &&
    isKeyed &&
    plan.write !== 'patch' &&
    changes.length === 0 &&
    target.addedEarly.length === 0 &&
    (await hasUnchangedRows(client, sql))
  const isEmpty = !stored || (replacesAll && !keepsUnchanged)
  if (stored && isEmpty) await client.query(`DELETE FROM ${sql.table}`)
  if (stored) {
    if (!isKeyed) await dropOwnKey(client, target, stored, primaryKey)
    await alterColumns(client, table, changes, isEmpty)
  } else {
    await lockDefinitions(client, table.source)
    await createSchema(client, table.source)
    await createTable(client, table, layout.published)
  }
  const addKeyAndIndexes = async () => {
    if (!isKeyed && primaryKey.length > 0) await addKey(client, table, primaryKey)
    await addIndexes(client, sql, primaryKey)
  }
  // An index is built faster in one go than row by row.
  if (!isEmpty) await addKeyAndIndexes()

  const { duplicates, deleted, known } = await winnow(client, sql, !isEmpty && !rebuilds)

  if (target.covered && !isEmpty) await client.query(`ANALYZE ${target.covered.name}`)
  if (!isEmpty && (replacesAll || scope.length > 0))
    await deleteMissing(client, sql, replacesAll ? 'true' : sql.isCovered)
  // Rows from before the call above was incremental. Its first such run visits every parent.
  if (!isEmpty && scope.includes(PARENT_DIGEST)) await deleteMissing(client, sql, `t.${PARENT_DIGEST} IS NULL`)
  let newVersions: number | undefined
  if (plan.write === 'history' && sql.key.length > 0) newVersions = await addVersions(client, sql, rebuilds)
  else if (isEmpty || sql.key.length === 0) await client.query(sql.insert())
  else await (plan.write === 'patch' ? patch : upsert)(client, sql)

  if (isEmpty) await addKeyAndIndexes()
  const retention = retentionOf(plan)
  if (retention !== undefined) await dropExpired(client, sql, retention, runDate)
  await recordTable(client, table, layout.published, primaryKey)
  const rows = target.rows.rows - target.droppedRows - duplicates - deleted - known
  return {
    name: labelOf(table),
    write: plan.write,
    rows,
    duplicates,
    deleted,
    ...(plan.kind === 'rejects' && { isRejects: true }),
    schemaChanges: [
      ...[...target.renames].map(([from, to]) => `renamed ${from} to ${to}`),
      ...[...target.addedEarly, ...changes].map(({ description }) => description),
    ],
    changes: changesBetween(counters, await readCounters(client, table), newVersions),
  }
}

/** Leaves in the stage, and in those of its children, only what is to be written. `known` rows are in the table already. */
async function winnow(client: Queryable, sql: TableSql, keepsRows: boolean) {
  const { plan, children, droppedRows, isReloaded } = sql.target
  const passOn = async (to: Target[], owners = (_child: Target) => sql.stage) => {
    for (const child of to) child.droppedRows += await dropOrphans(client, child, owners(child))
  }
  const arrays = children.filter((child) => child.plan.kind === 'array')
  const patched = plan.write === 'patch' && sql.key.length > 0 ? arrays : []

  const stale = keepsRows ? await dropStale(client, sql) : 0
  await passOn(patched, (child) => bestPatchesWith(child, sql))
  const duplicates = await dropSuperseded(client, sql)
  if (stale + duplicates + droppedRows > 0) await passOn(children.filter((child) => !patched.includes(child)))
  const deleted =
    sql.has(DELETED) && sql.key.length > 0 ? await applyDeletions(client, sql).then(() => dropDeleted(client, sql)) : 0
  const comesAgain = needsDigest(plan) && (plan.rereads === 'boundary' || isReloaded)
  const appended = comesAgain ? await dropAlreadyLoaded(client, sql) : 0
  // A table that was added later needs the items of the old records too.
  if (appended > 0) await passOn(arrays.filter((child) => !(child.isNew && keepsRows)))
  return { duplicates, deleted, known: stale + appended }
}

/** A primary key that a user added to a table with none stays. */
async function dropOwnKey(
  client: Queryable,
  { table }: Target,
  { primaryKey, key }: StoredTable,
  wanted: string[],
): Promise<void> {
  if (primaryKey && (wanted.length > 0 || primaryKey.columns.every((name) => key.includes(name))))
    await dropKey(client, table, primaryKey)
}

/** So that replacing one partition, or one parent's rows, costs the same however large the table is. */
async function addIndexes(client: Queryable, sql: TableSql, primaryKey: string[]): Promise<void> {
  const { plan, scope, table } = sql.target
  const add = async (columns: string[], where = '') => {
    if (columns.length === 0 || columns.every((name, at) => primaryKey[at] === name)) return
    const name = `inlet_${digestOf([table.name, where, ...columns])}`
    const { rows } = await client.query('SELECT to_regclass($1) AS index', [quote(table.source, name)])
    if (!rows[0].index)
      await client.query(`CREATE INDEX ${quote(name)} ON ${sql.table} (${quoteAll(columns)}) ${where}`)
  }
  await add(scope.length > 0 ? scope : plan.partition)
  if (needsDigest(plan)) await add([DIGEST])
  if (plan.write === 'history') await add(sql.key, `WHERE ${VALID_TO} IS NULL`)
}
