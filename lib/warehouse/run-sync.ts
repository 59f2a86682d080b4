import type pg from 'pg'
import { Context, checkInputs, type Inputs } from '../engine/context'
import { PositionExpired } from '../engine/incremental/tracker'
import type { Outcome, Progress } from '../engine/reports'
import { runCalls } from '../engine/run-calls'
import { describeCall } from '../model/all-calls'
import type { Call } from '../model/schema/call'
import { type SourceFile, syncOf } from '../model/source-file'
import { prepareBookkeeping } from './bookkeeping'
import { databaseCommons } from './commons'
import type { FilesSummary } from './files/staged-files'
import { Lease } from './lease'
import { Load } from './load'
import type { TableSummary } from './publish-table'
import { FULL, type Restarts, restartsOf } from './restarts'
import { explainDatabaseError } from './sql'
import { dropStages } from './stage'
import { readState, writeState } from './state'

const PROGRESS_EVERY_MS = 200

export interface RunOptions extends Omit<Inputs, 'commons'> {
  /** Default: kept in the same database. */
  commons?: Inputs['commons']
  /** Rebuild the tables from nothing, whatever their write mode. */
  full?: boolean
  /** The folder that receives raw files. Default: one for the source, in the data folder. */
  files?: string
  onProgress?(progress: Progress): void
}

export interface RunSummary extends Outcome {
  sync: string
  rows: number
  tables: TableSummary[]
  files?: FilesSummary
}

const asDatabaseError = (error: unknown) => Promise.reject(explainDatabaseError(error))

/** Runs one sync into a database. When it fails, nothing has changed. */
export async function runSync(pool: pg.Pool, file: SourceFile, sync: string, options: RunOptions): Promise<RunSummary> {
  const inputs = { ...options, commons: options.commons ?? databaseCommons(async () => pool) }
  checkInputs(file, { sync }, inputs)
  await prepareBookkeeping(pool).catch(asDatabaseError)
  const lease = await Lease.take(pool, file.source.name, sync).catch(asDatabaseError)
  const expired: Call[] = []
  const notes: string[] = []
  try {
    await dropStages(pool, lease, 'earlier').catch(asDatabaseError)
    for (;;) {
      const context = new Context(file, { sync }, inputs)
      for (const note of notes) context.tally.warn(note)
      const restarts = options.full ? FULL : restartsOf(syncOf(file, sync), expired)
      const summary = await context.guard(() =>
        attempt(pool, lease, context, sync, options, restarts).catch((error) => {
          if (!(error instanceof PositionExpired)) throw error
          expired.push(error.call)
          notes.push(
            `The API no longer knew the saved position of ${describeCall(error.call)}, so it was loaded again from the start.`,
          )
        }),
      )
      if (summary) return summary
    }
  } catch (error) {
    await lease.abandon().catch(() => {})
    throw error
  } finally {
    lease.stopBeating()
  }
}

async function attempt(
  pool: pg.Pool,
  lease: Lease,
  context: Context,
  sync: string,
  options: RunOptions,
  restarts: Restarts,
): Promise<RunSummary> {
  const { tally, signal, masker } = context
  const warn = (message: string) => tally.warn(message)
  const load = await Load.begin(pool, lease, context, sync, restarts).catch(asDatabaseError)
  let phase: Progress['phase'] = 'fetching'
  const ticker = setInterval(() => options.onProgress?.(tally.progress(phase)), PROGRESS_EVERY_MS)
  try {
    await load.files.open(options.files, warn).catch(asDatabaseError)
    const saved = options.full ? {} : await readState(pool, lease.syncId).catch(asDatabaseError)
    const state = await runCalls(context, sync, load, saved)
    phase = 'publishing'
    const tables = await load
      .publish(signal, (client) => writeState(client, lease.syncId, state, masker))
      .catch(asDatabaseError)
    const files = await load.files.publish(warn)
    for (const { name, duplicates } of tables) {
      if (duplicates > 0)
        warn(`${duplicates} of the records for ${name} came again with the same key. The later ones were kept.`)
    }
    if (load.replacedCharacters > 0) {
      warn(
        `${load.replacedCharacters} characters that Postgres cannot store (NUL or half a surrogate pair) became U+FFFD.`,
      )
    }
    return { sync, rows: tables.reduce((sum, { rows }) => sum + rows, 0), tables, files, ...tally.outcome() }
  } catch (error) {
    context.stop()
    await load.discard()
    throw error
  } finally {
    clearInterval(ticker)
  }
}
