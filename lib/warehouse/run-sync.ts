import type pg from 'pg'
import { CannotResume, obstacleToResuming } from '../engine/calls/bookmark'
import { isPassing } from '../engine/calls/passing'
import { Context, checkInputs, type Inputs } from '../engine/context'
import { PositionExpired } from '../engine/incremental/tracker'
import type { Outcome, Progress } from '../engine/reports'
import { digestOf } from '../engine/rows/digest'
import { runCalls } from '../engine/run-calls'
import { Tally } from '../engine/tally'
import type { JsonObject } from '../json/value'
import { describeCall } from '../model/all-calls'
import { messageOf } from '../model/errors'
import type { Call } from '../model/schema/call'
import { type SourceFile, syncOf } from '../model/source-file'
import { prepareBookkeeping } from './bookkeeping'
import { type Checkpoint, Checkpoints, readCheckpoint } from './checkpoints'
import { databaseCommons } from './commons'
import type { FilesSummary } from './files/staged-files'
import { Lease } from './lease'
import { Load } from './load'
import { readPositions, type SavedPosition } from './positions'
import type { TableSummary } from './publish-table'
import { awaitLease, HANDED_ON, readPublished, recordPublished } from './queued-runs'
import { FULL, missingTables, restartsOf } from './restarts'
import { SideBySide, TablesChanged } from './side-by-side'
import { DatabaseLost, explainDatabaseError, type Queryable } from './sql'
import { dropStages, stagePrefixOf } from './stage'
import { readState, writeState } from './state'

const PROGRESS_EVERY_MS = 200

export interface RunOptions extends Omit<Inputs, 'commons'> {
  /** Default: kept in the same database. */
  commons?: Inputs['commons']
  /** Rebuild the tables from nothing, whatever their write mode. */
  full?: boolean
  /** False for a backfill, which leaves the saved state and positions as they are. */
  savesState?: boolean
  /** The folder that receives raw files. Default: one for the source, in the data folder. */
  files?: string
  /** For a run from the queue. It waits for its sync to be free, and publishes once however often it is tried. */
  queued?: { id: string; isTakenOver: boolean; isSideBySide: boolean }
  onProgress?(progress: Progress): void
  /** Not masked. */
  onState?(when: 'before' | 'after', saved: { state: JsonObject; positions: SavedPosition[] }): void
}

export interface RunSummary extends Outcome {
  sync: string
  rows: number
  tables: TableSummary[]
  files?: FilesSummary
  /** What was written to a folder or a bucket after publishing. */
  deliveries?: { what: 'Parquet' | 'raw'; location: string; written: number; removed: number }[]
  /** Set if it carried on from an earlier run's checkpoint: the rows that it took over. */
  resumedRows?: number
}

const rowsIn = (tables: TableSummary[]) => tables.reduce((sum, { rows, isRejects }) => sum + (isRejects ? 0 : rows), 0)
const asDatabaseError = (error: unknown) => Promise.reject(explainDatabaseError(error))

/** Runs one sync into a database. When it fails, nothing has changed. */
export async function runSync(pool: pg.Pool, file: SourceFile, sync: string, options: RunOptions): Promise<RunSummary> {
  const inputs = { ...options, commons: options.commons ?? databaseCommons(async () => pool) }
  checkInputs(file, { sync }, inputs)
  await prepareBookkeeping(pool).catch(asDatabaseError)
  const { queued, signal, date = '' } = options
  const source = file.source.name
  const beside = queued?.isSideBySide ? new SideBySide(pool, source, sync, date) : undefined
  const taking = queued
    ? awaitLease(pool, source, beside?.leaseName ?? sync, { ...queued, signal })
    : Lease.take(pool, source, sync)
  const lease = await taking.catch(asDatabaseError)
  try {
    const tables = queued && (await readPublished(pool, queued.id).catch(asDatabaseError))
    if (!tables) return await new Run(pool, lease, file, sync, inputs, beside).toTheEnd()
    await lease.abandon().catch(() => {})
    const warnings = ['Its worker died after publishing, so its requests were not counted.']
    return { sync, rows: rowsIn(tables), tables, ...new Tally().outcome(), warnings }
  } catch (error) {
    // A run that took over has renamed or dropped this one's staging tables, and that is the cause to tell.
    if (messageOf(error).includes(`"_inlet.${stagePrefixOf(lease)}`)) await lease.endWith(pool)
    await lease.abandon().catch(() => {})
    throw error
  } finally {
    lease.stopBeating()
    await beside?.close()
  }
}

/** A run goes through its calls once, unless it finds that its checkpoint or a saved position is of no use. */
class Run {
  private readonly expired: Call[] = []
  private readonly notes: string[] = []
  private checkpoint?: Checkpoint

  constructor(
    private readonly pool: pg.Pool,
    private readonly lease: Lease,
    private readonly file: SourceFile,
    private readonly sync: string,
    private readonly options: RunOptions & Inputs,
    private readonly beside?: SideBySide,
  ) {}

  async toTheEnd(): Promise<RunSummary> {
    const { pool, lease, file, sync, options } = this
    this.checkpoint = await readCheckpoint(pool, lease).catch(asDatabaseError)
    if (lease.followsCrash && !this.checkpoint)
      this.noteStartingOver(obstacleToResuming(syncOf(file, sync)) ?? 'it had reached no checkpoint')
    await this.showState('before').catch(() => {})
    for (;;) {
      await this.beside?.begin().catch(asDatabaseError)
      const time = this.checkpoint ? new Date(this.checkpoint.time) : options.time
      const context = new Context(file, { sync }, { ...options, time })
      for (const note of this.notes) context.tally.warn(note)
      const summary = await context.guard(() => this.attempt(context).catch((error) => this.recoverFrom(error)))
      if (summary) return summary
    }
  }

  private recoverFrom(error: unknown): undefined {
    if (error instanceof CannotResume) this.noteStartingOver(error.message)
    else if (error instanceof TablesChanged)
      this.notes.push('Another date changed the columns, so this one was fetched again.')
    else if (error instanceof PositionExpired) {
      this.expired.push(error.call)
      this.notes.push(
        `The API no longer knew the saved position of ${describeCall(error.call)}, so it was loaded again from the start.`,
      )
    } else throw error
    this.checkpoint = undefined
  }

  private async showState(when: 'before' | 'after'): Promise<void> {
    const { pool, lease, options } = this
    options.onState?.(when, {
      state: await readState(pool, lease.syncId),
      positions: await readPositions(pool, lease.syncId),
    })
  }

  private noteStartingOver(reason: string): void {
    this.notes.push(`The run before did not finish. This one starts over, because ${reason}.`)
  }

  private async attempt(context: Context): Promise<RunSummary> {
    const { pool, lease, file, sync, options, checkpoint } = this
    const { tally, signal, masker } = context
    const warn = (message: string) => tally.warn(message)
    const missing = options.full
      ? []
      : await missingTables(pool, lease.syncId, file.source.name, syncOf(file, sync)).catch(asDatabaseError)
    for (const { config } of missing)
      warn(`${file.source.name}.${config.name} was not there, so it was loaded from the start.`)
    const restarts = options.full ? FULL : restartsOf(syncOf(file, sync), this.expired, missing)
    const load = await Load.begin(pool, lease, context, sync, restarts, checkpoint).catch(asDatabaseError)
    let phase: Progress['phase'] = 'fetching'
    const ticker = setInterval(() => options.onProgress?.(tally.progress(phase)), PROGRESS_EVERY_MS)
    try {
      const saved = await this.prepare(load, context).catch(asDatabaseError)
      const resumedRows = load.stagedRows
      tally.rows = resumedRows
      const state = await runCalls(context, sync, load, saved, checkpoint?.bookmark)
      phase = 'publishing'
      await this.beside?.awaitTurn(signal)
      const saveState = async (client: Queryable, tables: TableSummary[]) => {
        if (options.queued)
          await recordPublished(client, options.queued.id, file.source.name, sync, masker.maskAll(tables))
        await this.beside?.endTurn(client)
        if (options.savesState === false) return
        await writeState(client, lease.syncId, state, masker)
        await load.positions.publish(client)
      }
      const tables = await load.publish(signal, saveState).catch(asDatabaseError)
      const files = await load.files.publish(warn)
      for (const { name, duplicates } of tables) {
        if (duplicates > 0)
          warn(`${duplicates} of the records for ${name} came again with the same key. The newest were kept.`)
      }
      if (load.replacedCharacters > 0) {
        warn(
          `${load.replacedCharacters} characters that Postgres cannot store (NUL or half a surrogate pair) became U+FFFD.`,
        )
      }
      await this.showState('after').catch(() => {})
      return { sync, rows: rowsIn(tables), tables, files, resumedRows: checkpoint && resumedRows, ...tally.outcome() }
    } catch (error) {
      context.stop()
      await load.discard(isPassing(error) || error instanceof DatabaseLost || options.signal?.reason === HANDED_ON)
      throw error
    } finally {
      clearInterval(ticker)
    }
  }

  /** Takes over or clears away what an earlier attempt left, and gives the saved state. */
  private async prepare(load: Load, context: Context): Promise<JsonObject> {
    const { pool, lease, file, sync, options, checkpoint } = this
    await load.files.open(options.files, (message) => context.tally.warn(message))
    const saved = options.full ? {} : await readState(pool, lease.syncId)
    const settings = { ...file.source, syncs: syncOf(file, sync) }
    const given = [
      context.scope.params,
      options.full,
      options.date,
      options.time,
      this.expired.length,
      this.beside?.columns,
    ]
    const definition = digestOf([JSON.stringify([settings, given]), saved, load.positions.digest])
    const checkpoints = obstacleToResuming(settings.syncs)
      ? undefined
      : new Checkpoints(pool, lease, context, load.stages, definition)
    load.checkpoints = checkpoints
    if (checkpoint && !checkpoints) throw new CannotResume('its definition has changed since')
    if (checkpoint) await checkpoints?.adopt(checkpoint)
    await dropStages(pool, lease, 'abandoned')
    return saved
  }
}
