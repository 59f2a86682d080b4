import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import type { Row } from '../engine/shape/columns'
import type { Layout } from '../engine/shape/layout'
import type { RawFile, Sink } from '../engine/sink'
import type { Json } from '../json/value'
import { InletError, placed } from '../model/errors'
import { type SourceFile, syncOf } from '../model/source-file'
import { planTables } from '../model/tables'
import { prepareBookkeeping } from './bookkeeping'
import { describeTable } from './catalog'
import { StagedFiles } from './files/staged-files'
import { Lease } from './lease'
import { publishTable, type TableSummary } from './publish-table'
import { explainDatabaseError, inTransaction, type Queryable, sqlStateOf } from './sql'
import { dropStages, stagePrefixOf } from './stage'
import { Target } from './target'

const LOCK_NOT_AVAILABLE = '55P03'
const PATIENCE_MS = 10 * 60_000
// Compiling a query costs more than it saves here, and sorting keys should not spill to disk.
const BEGIN = "BEGIN; SET LOCAL jit = off; SET LOCAL work_mem = '64MB'"

/** The warehouse's side of one run: it stages rows as they come, and publishes all of its tables or none. */
export class Load implements Sink {
  private readonly targets = new Map<string, Target>()

  private constructor(
    private readonly pool: pg.Pool,
    readonly lease: Lease,
    readonly files: StagedFiles,
    private readonly full: boolean,
  ) {}

  static async begin(pool: pg.Pool, file: SourceFile, sync: string, full: boolean): Promise<Load> {
    const source = file.source.name
    await prepareBookkeeping(pool)
    const lease = await Lease.take(pool, source, sync)
    const load = new Load(pool, lease, new StagedFiles(pool, lease, source, sync), full)
    try {
      await dropStages(pool, load.lease, 'earlier')
      for (const plan of planTables(syncOf(file, sync), ['syncs', sync])) {
        const { name } = plan.config
        if (load.targets.has(name)) continue
        const table = { source, sync, name }
        const place = file.locate(...plan.path)
        const stored = await describeTable(pool, table).catch((error) => Promise.reject(placed(error, place)))
        const target = new Target(table, plan, place, stored, pool, stagePrefixOf(load.lease) + load.targets.size)
        load.targets.set(name, target)
        if (plan.followsParent && plan.parent) load.targetOf(plan.parent.config.name).followers.push(target)
      }
      return load
    } catch (error) {
      await load.discard()
      throw error
    }
  }

  layoutOf(table: string): Layout {
    return this.targetOf(table).layout
  }

  write(layout: Layout, rows: Row[]): Promise<void> {
    return this.targetOf(layout.table.name).rows.write(rows)
  }

  cover(table: string, values: Json[]): Promise<void> {
    return this.targetOf(table).cover(values)
  }

  keepFile(file: RawFile): Promise<void> {
    return this.files.keep(file)
  }

  get replacedCharacters(): number {
    return [...this.targets.values()].reduce((sum, { rows }) => sum + rows.replacedCharacters, 0)
  }

  /** `alongside` writes whatever else must be committed with the rows. It may be called more than once. */
  async publish(signal: AbortSignal, alongside: (client: Queryable) => Promise<void>): Promise<TableSummary[]> {
    for (const target of this.targets.values()) await target.finish()
    await this.files.prepare()
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(1000, undefined, { signal })) {
      try {
        const summaries = await inTransaction(this.pool, (client) => this.publishIn(client, signal, alongside), BEGIN)
        this.lease.stopBeating()
        return summaries
      } catch (error) {
        if (sqlStateOf(error) !== LOCK_NOT_AVAILABLE) throw error
        if (Date.now() < deadline) continue
        const message = 'The columns of a table must change, but another session has held it open for 10 minutes.'
        throw new InletError({
          code: 'database',
          message,
          fix: 'End that transaction (see pg_stat_activity), and run again.',
        })
      }
    }
  }

  /** Cleans up after a failure. What it cannot reach now, the next run removes. */
  async discard(): Promise<void> {
    this.lease.stopBeating()
    for (const target of this.targets.values()) for (const stage of target.stages) await stage.settle()
    await dropStages(this.pool, this.lease, 'own').catch(() => {})
    await this.files.discard()
    await this.lease.abandon().catch(() => {})
  }

  private async publishIn(
    client: Queryable,
    signal: AbortSignal,
    alongside: (client: Queryable) => Promise<void>,
  ): Promise<TableSummary[]> {
    await this.lease.endWith(client)
    const summaries: TableSummary[] = []
    for (const target of this.targets.values()) {
      const summary = await publishTable(client, target, this.full).catch((error) => {
        throw sqlStateOf(error) === LOCK_NOT_AVAILABLE ? error : placed(explainDatabaseError(error), target.place)
      })
      summaries.push(summary)
      signal.throwIfAborted()
    }
    await dropStages(client, this.lease, 'own')
    await this.files.record(client)
    await alongside(client)
    return summaries
  }

  private targetOf(table: string): Target {
    return this.targets.get(table) as Target
  }
}
