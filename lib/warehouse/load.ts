import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import { Layout, type Row } from '../engine/shape/layout'
import type { Sink } from '../engine/sink'
import { tablesOf } from '../model/all-calls'
import { InletError, type Place, placed } from '../model/errors'
import type { WriteMode } from '../model/schema/table'
import { type SourceFile, syncOf } from '../model/source-file'
import { prepareBookkeeping } from './bookkeeping'
import { describeTable, labelOf, type TableName } from './catalog'
import { Lease } from './lease'
import { publishTable, type TableSummary } from './publish-table'
import { explainDatabaseError, inTransaction, sqlStateOf } from './sql'
import { dropStages, Stage } from './stage'

const LOCK_NOT_AVAILABLE = '55P03'
const PATIENCE_MS = 10 * 60_000
// Compiling a query costs more than it saves here, and sorting keys should not spill to disk.
const BEGIN = "BEGIN; SET LOCAL jit = off; SET LOCAL work_mem = '64MB'"

interface Target {
  table: TableName
  write: WriteMode
  stage: Stage
  place: Place
}

/** The warehouse's side of one run: it stages rows as they come, and publishes all of its tables or none. */
export class Load implements Sink {
  private readonly targets = new Map<string, Target>()

  private constructor(
    private readonly pool: pg.Pool,
    private readonly lease: Lease,
    private readonly full: boolean,
  ) {}

  static async begin(pool: pg.Pool, file: SourceFile, sync: string, full: boolean): Promise<Load> {
    const source = file.source.name
    await prepareBookkeeping(pool)
    const load = new Load(pool, await Lease.take(pool, source, sync), full)
    try {
      await dropStages(pool, load.lease, 'earlier')
      for (const { table: config, path } of tablesOf(syncOf(file, sync).calls, ['syncs', sync])) {
        if (load.targets.has(config.name)) continue
        const table = { source, sync, name: config.name }
        const place = file.locate(...path)
        const stored = await describeTable(pool, table).catch((error) => Promise.reject(placed(error, place)))
        const layout = new Layout(config, labelOf(table), stored?.columns, [...(stored?.types.keys() ?? [])])
        const stage = new Stage(pool, load.lease, load.targets.size, layout)
        load.targets.set(config.name, { table, write: config.write ?? 'replace', stage, place })
      }
      return load
    } catch (error) {
      await load.discard()
      throw error
    }
  }

  layoutOf(table: string): Layout {
    return this.stageOf(table).layout
  }

  write(layout: Layout, rows: Row[]): Promise<void> {
    return this.stageOf(layout.table.name).write(rows)
  }

  get replacedCharacters(): number {
    return [...this.targets.values()].reduce((sum, { stage }) => sum + stage.replacedCharacters, 0)
  }

  async publish(signal: AbortSignal): Promise<TableSummary[]> {
    for (const { stage } of this.targets.values()) {
      stage.layout.finish()
      await stage.finish()
    }
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(1000, undefined, { signal })) {
      try {
        const summaries = await this.publishOnce(signal)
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
    for (const { stage } of this.targets.values()) await stage.settle()
    await dropStages(this.pool, this.lease, 'own').catch(() => {})
    await this.lease.abandon().catch(() => {})
  }

  private publishOnce(signal: AbortSignal): Promise<TableSummary[]> {
    return inTransaction(
      this.pool,
      async (client) => {
        await this.lease.endWith(client)
        const summaries: TableSummary[] = []
        for (const { table, stage, write, place } of this.targets.values()) {
          const summary = await publishTable(client, table, stage, write, this.full).catch((error) => {
            throw sqlStateOf(error) === LOCK_NOT_AVAILABLE ? error : placed(explainDatabaseError(error), place)
          })
          summaries.push(summary)
          signal.throwIfAborted()
        }
        return summaries
      },
      BEGIN,
    )
  }

  private stageOf(table: string): Stage {
    return (this.targets.get(table) as Target).stage
  }
}
