import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import type { Bookmark } from '../engine/calls/bookmark'
import type { Context } from '../engine/context'
import type { Row } from '../engine/shape/columns'
import type { Layout } from '../engine/shape/layout'
import type { RawFile, Sink } from '../engine/sink'
import type { Json } from '../json/value'
import { InletError, placed, placing } from '../model/errors'
import { syncOf } from '../model/source-file'
import { planTables } from '../model/tables'
import { describeTable } from './catalog'
import { type Checkpoint, type Checkpoints, clearCheckpoint } from './checkpoints'
import { commitRun } from './commit'
import { addColumnsEarly, removeEarlyColumns } from './early-columns'
import { StagedFiles } from './files/staged-files'
import type { Lease } from './lease'
import { RunPositions } from './positions'
import { publishTable, type TableSummary } from './publish-table'
import type { Restarts } from './restarts'
import { explainDatabaseError, type Queryable, sqlStateOf } from './sql'
import { dropStages, type Stage, stagePrefixOf } from './stage'
import { Target } from './target'

const LOCK_NOT_AVAILABLE = '55P03'
const PATIENCE_MS = 10 * 60_000
// Compiling a query costs more than it saves here, and sorting keys should not spill to disk.
// A process that freezes while it publishes would hold the lease's row for ever, so Postgres ends its transaction.
const BEGIN =
  "BEGIN; SET LOCAL jit = off; SET LOCAL work_mem = '64MB'; SET LOCAL idle_in_transaction_session_timeout = '25s'"

type Alongside = (client: Queryable, tables: TableSummary[]) => Promise<void>

/** The warehouse's side of one run: it stages rows as they come, and publishes all of its tables or none. */
export class Load implements Sink {
  readonly takesSpans = true
  private readonly targets = new Map<string, Target>()

  private constructor(
    private readonly pool: pg.Pool,
    readonly lease: Lease,
    readonly files: StagedFiles,
    readonly positions: RunPositions,
    private readonly context: Context,
  ) {}

  static async begin(
    pool: pg.Pool,
    lease: Lease,
    context: Context,
    sync: string,
    restarts: Restarts,
    checkpoint?: Checkpoint,
  ): Promise<Load> {
    const { file, masker } = context
    const source = file.source.name
    const prefix = stagePrefixOf(lease)
    const positions = await RunPositions.read(pool, lease.syncId, restarts.forgets, masker, `${prefix}positions`)
    const load = new Load(pool, lease, new StagedFiles(pool, lease, source, sync), positions, context)
    const plans = planTables(syncOf(file, sync), ['syncs', sync])
    for (const plan of plans) {
      const { name } = plan.config
      if (load.targets.has(name)) continue
      const table = { source, sync, name }
      const place = file.locate(...plan.path)
      const stored = await describeTable(pool, table).catch(placing(() => place))
      const alike = plans.filter(({ config }) => config.name === name)
      const target = new Target(
        table,
        plan,
        place,
        alike.every(restarts.rebuilds),
        stored,
        pool,
        prefix + load.targets.size,
        checkpoint?.stages[load.stages.length - 1]?.columns,
        plan.parent && load.targets.get(plan.parent.config.name),
      )
      target.layout.rows = checkpoint?.stages[load.stages.length - 1]?.rows ?? 0
      target.layout.noteFields(checkpoint?.stages[load.stages.length - 1]?.emptyFields ?? [])
      target.isReloaded = alike.some(restarts.reloads)
      load.targets.set(name, target)
      const parent = plan.parent?.config
      const hasOneParent = alike.every((each) => each.parent?.config.name === parent?.name) && parent?.name !== name
      if (parent && parent.key.length > 0 && hasOneParent) load.targetOf(parent.name).children.push(target)
    }
    return load
  }

  /** Set if the sync can be resumed. */
  checkpoints?: Checkpoints

  bookmark(make: () => Bookmark): void {
    this.checkpoints?.note(make)
  }

  /** In the order in which a checkpoint lists them. */
  get stages(): Stage[] {
    return [...[...this.targets.values()].flatMap(({ stages }) => stages), this.positions.stage]
  }

  layoutOf(table: string): Layout {
    return this.targetOf(table).layout
  }

  write(layout: Layout, rows: Row[]): Promise<void> {
    return this.targetOf(layout.table.name).write(rows)
  }

  cover(table: string, values: Json[], owner?: number): Promise<void> {
    return this.targetOf(table).cover(values, owner)
  }

  leave(table: string): void {
    const target = this.targetOf(table)
    // Rows that came with a checkpoint show that its call was made after all.
    target.isLeft = target.rows.rows === 0
  }

  keepFile(file: RawFile): Promise<void> {
    return this.files.keep(file)
  }

  get stagedRows(): number {
    return [...this.targets.values()].reduce((sum, { rows }) => sum + rows.rows, 0)
  }

  get replacedCharacters(): number {
    return [...this.targets.values()].reduce((sum, { rows }) => sum + rows.replacedCharacters, 0)
  }

  /** `alongside` writes whatever else must be committed with the rows. It may be called more than once. */
  async publish(signal: AbortSignal, alongside: Alongside): Promise<TableSummary[]> {
    await this.checkpoints?.stop()
    for (const target of this.targets.values()) await target.finish()
    if (this.positions.stage.rows > 0) await this.positions.stage.finish()
    await this.files.prepare()
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(1000, undefined, { signal })) {
      try {
        for (const target of this.targets.values())
          await addColumnsEarly(this.pool, target).catch((error) => this.blame(target, error))
        return await commitRun(this.pool, this.lease, (client) => this.publishIn(client, signal, alongside), BEGIN)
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

  /** Cleans up after a failure. What it cannot reach now, the next run removes. After a passing fault, that may resume. */
  async discard(isPassing: boolean): Promise<void> {
    const keeps = isPassing && this.checkpoints !== undefined
    await this.checkpoints?.stop(keeps)
    for (const stage of this.stages) await stage.settle()
    for (const target of this.targets.values()) await removeEarlyColumns(this.pool, target).catch(() => {})
    if (!keeps)
      await clearCheckpoint(this.pool, this.lease)
        .then(() => dropStages(this.pool, this.lease, 'own'))
        .catch(() => {})
    await this.files.discard()
  }

  private async publishIn(client: Queryable, signal: AbortSignal, alongside: Alongside): Promise<TableSummary[]> {
    await clearCheckpoint(client, this.lease)
    await this.lease.endWith(client)
    const summaries: TableSummary[] = []
    for (const target of this.targets.values()) target.droppedRows = 0
    for (const target of this.targets.values()) {
      const summary = await publishTable(client, target, this.context.run.date).catch((error) =>
        this.blame(target, error),
      )
      summaries.push(summary)
      signal.throwIfAborted()
    }
    await this.files.record(client)
    await alongside(client, summaries)
    await dropStages(client, this.lease, 'own')
    return summaries
  }

  private blame(target: Target, error: unknown): never {
    throw sqlStateOf(error) === LOCK_NOT_AVAILABLE ? error : placed(explainDatabaseError(error), target.place)
  }

  private targetOf(table: string): Target {
    return this.targets.get(table) as Target
  }
}
