import type pg from 'pg'
import { digestOf } from '../../engine/rows/digest'
import { InletError } from '../../model/errors'
import type { TablePlan } from '../../model/tables'
import { type MeasuredField, measure, scaleOf } from '../../warehouse/export/decimals'
import { exportRows } from '../../warehouse/export/export-table'
import { parquetEncoder } from '../../warehouse/export/parquet'
import { describeRelation, type Field, type Relation } from '../../warehouse/export/relation'
import { inSnapshot } from '../../warehouse/export/snapshot'
import { quote } from '../../warehouse/sql'
import type { Store } from '../stores/store'
import { folderNameOf, partitionFolderOf } from './hive'
import { Outbox } from './outbox'

interface Job {
  pool: pg.Pool
  store: Store
  source: string
  sync: string
  signal: AbortSignal
}

/** What all of a table's files have in common. When it changes, all are written again. */
interface Layout {
  location: string
  partition: Field[]
  fields: MeasuredField[]
}

const signatureOf = ({ location, partition, fields }: Layout) =>
  JSON.stringify([location, partition, fields.map((field) => [field.name, field.type, scaleOf(field)])])
const baseNameOf = (key: string) => key.slice(key.lastIndexOf('/') + 1)

/** Brings the Parquet files of a sync's tables up to date. It needs the sync's lease. */
export async function mirrorTables(job: Job, plans: TablePlan[], rewritesAll = false) {
  const { pool, source, sync } = job
  const counts = { written: 0, removed: 0 }
  const { rows } = await pool.query<{ name: string; owner: string }>(
    `SELECT name, left(uid::text, 8) AS owner FROM _inlet.tables JOIN _inlet.syncs USING (source, sync)
     WHERE source = $1 AND sync = $2 AND relation = to_regclass(format('%I.%I', source, name)) ORDER BY name`,
    [source, sync],
  )
  for (const { name, owner } of rows) {
    const plan = plans.find(({ config }) => config.name === name)
    if (!plan) continue
    const relation = await describeRelation(pool, source, name)
    await new Mirror(job, relation, folderNameOf(name), owner, plan.partition, counts).update(rewritesAll)
  }
  return counts
}

/** One table's files: one for each partition. */
class Mirror {
  private readonly outbox: Outbox
  private readonly fresh: Layout

  constructor(
    private readonly job: Job,
    private readonly relation: Relation,
    private readonly folder: string,
    /** Is in the name of each file, so that no file of anyone else's, or of another Inlet's, is ever replaced. */
    private readonly owner: string,
    partition: string[],
    private readonly counts: { written: number; removed: number },
  ) {
    const { table, fields } = relation
    this.outbox = new Outbox(job.pool, table)
    this.fresh = {
      location: `${job.store.location} ${folder} ${owner}`,
      partition: partition.flatMap((name) => fields.filter((field) => field.name === name)),
      fields: fields.filter(({ name }) => !partition.includes(name)),
    }
  }

  async update(rewritesAll: boolean): Promise<void> {
    const { outbox, fresh } = this
    const stored = await outbox.watch(fresh.partition.map(({ name }) => name))
    const changes = await outbox.changes()
    const parts = changes.map(({ part }) => part)
    const isPartial = stored !== undefined && !rewritesAll && parts.every((part) => part.length > 0)
    const layout = isPartial ? await this.stillFitting(JSON.parse(stored), parts) : undefined
    if (!layout) {
      await this.rewrite()
      return outbox.clear(changes)
    }
    await outbox.setLayout(JSON.stringify(layout))
    for (const change of changes) {
      await this.write(layout, change.part)
      await outbox.clear([change])
    }
  }

  /** The layout, if files that have it can also hold the parts that changed. */
  private async stillFitting(before: Layout, parts: string[][]): Promise<Layout | undefined> {
    const digitsOf = (name: string) => before.fields.find((field) => field.name === name)?.digits
    const layout = {
      ...this.fresh,
      fields: this.fresh.fields.map((field) => ({ ...field, digits: digitsOf(field.name) })),
    }
    if (signatureOf(layout) !== signatureOf(before)) return undefined
    const widened: Layout = layout
    for (const part of parts) {
      const { from, values } = this.rowsOf(part)
      widened.fields = await inSnapshot(this.job.pool, (client) => measure(client, widened.fields, from, values))
    }
    return signatureOf(widened) === signatureOf(before) ? widened : undefined
  }

  private async rewrite(): Promise<void> {
    const { job, fresh, relation, outbox } = this
    await outbox.setLayout(null)
    const found = (await job.store.list(this.folder)).filter((key) => /^[^._].*\.parquet$/.test(baseNameOf(key)))
    const foreign = found.find((key) => !baseNameOf(key).startsWith(`inlet-${this.owner}-`))
    if (foreign !== undefined) {
      throw new InletError({
        code: 'files',
        message: `${job.store.location} holds ${foreign}, which this sync did not write. Readers would mix its rows with the table's.`,
        fix: `Move the Parquet files out of ${this.folder}, or choose another folder.`,
      })
    }

    const { fields, parts } = await inSnapshot(job.pool, async (client) => {
      const fields = await measure(client, fresh.fields, `${relation.table} t`)
      if (fresh.partition.length === 0) return { fields, parts: [[]] }
      const cells = fresh.partition.map(({ name }) => `coalesce(${quote(name)}::text, '')`)
      const text = `SELECT DISTINCT ${cells.join(', ')} FROM ${relation.table}`
      return { fields, parts: (await client.query<string[]>({ text, rowMode: 'array' })).rows }
    })
    const layout = { ...fresh, fields }
    // Files go first, since under a new partitioning they would double the rows.
    const wanted = new Set(parts.map((part) => baseNameOf(this.keyOf(part))))
    for (const key of found) if (!wanted.has(baseNameOf(key))) await this.remove(key)
    for (const part of parts) await this.write(layout, part)
    await outbox.setLayout(JSON.stringify(layout))
  }

  /** A partition with no rows has no file. A table with none keeps one, which shows its columns. */
  private async write({ fields }: Layout, part: string[]): Promise<void> {
    const { pool, store, signal } = this.job
    const { from, values } = this.rowsOf(part)
    const reading = { encoder: parquetEncoder(fields), from: `${from} ${this.relation.order}`, values }
    const { rows, stream } = await exportRows(pool, signal, async () => reading)
    try {
      if (rows === 0 && part.length > 0) return await this.remove(this.keyOf(part))
      if (rows === 0 && fields.length === 0) return
      await store.put(this.keyOf(part), stream)
      this.counts.written++
    } finally {
      stream.destroy()
    }
  }

  private async remove(key: string): Promise<void> {
    await this.job.store.remove(key)
    this.counts.removed++
  }

  private rowsOf(part: string[]): { from: string; values: string[] } {
    const values: string[] = []
    const conditions = this.fresh.partition.map(({ name, type }, index) => {
      const cell = `t.${quote(name)}`
      if (!part[index]) return `coalesce(${cell}::text, '') = ''`
      const value = `$${values.push(part[index])}::text`
      // The first finds the rows by the index, and the second tells 1.0 from 1.00, as their folders do.
      return `${cell} = ${value}::${quote(type)} AND ${cell}::text = ${value}`
    })
    return { from: `${this.relation.table} t WHERE ${conditions.join(' AND ') || 'true'}`, values }
  }

  /** The name differs by partition too, since some disks take `US` and `us` for one folder. */
  private keyOf(part: string[]): string {
    const folders = this.fresh.partition.map(({ name }, index) => partitionFolderOf(name, part[index] ?? ''))
    return [this.folder, ...folders, `inlet-${this.owner}-${digestOf(folders).slice(0, 12)}.parquet`].join('/')
  }
}
