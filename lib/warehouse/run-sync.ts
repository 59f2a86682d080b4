import type pg from 'pg'
import { Context, type Inputs } from '../engine/context'
import type { Outcome, Progress } from '../engine/reports'
import { runCalls } from '../engine/run-calls'
import type { SourceFile } from '../model/source-file'
import { databaseCommons } from './commons'
import type { FilesSummary } from './files/staged-files'
import { Load } from './load'
import type { TableSummary } from './publish-table'
import { explainDatabaseError } from './sql'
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

/** Runs one sync into a database. When it fails, nothing has changed. */
export async function runSync(pool: pg.Pool, file: SourceFile, sync: string, options: RunOptions): Promise<RunSummary> {
  const context = new Context(
    file,
    { sync },
    { ...options, commons: options.commons ?? databaseCommons(async () => pool) },
  )
  const { tally, signal } = context
  const asDatabaseError = (error: unknown) => Promise.reject(explainDatabaseError(error))
  return context.guard(async () => {
    const load = await Load.begin(pool, file, sync, options.full ?? false).catch(asDatabaseError)
    let phase: Progress['phase'] = 'fetching'
    const ticker = setInterval(() => options.onProgress?.(tally.progress(phase)), PROGRESS_EVERY_MS)
    try {
      await load.files.open(options.files, (message) => tally.warn(message)).catch(asDatabaseError)
      const { syncId } = load.lease
      const saved = options.full ? {} : await readState(pool, syncId).catch(asDatabaseError)
      const state = await runCalls(context, sync, load, saved)
      phase = 'publishing'
      const tables = await load
        .publish(signal, (client) => writeState(client, syncId, state, context.masker))
        .catch(asDatabaseError)
      const files = await load.files.publish((message) => tally.warn(message))
      for (const { name, duplicates } of tables) {
        if (duplicates > 0)
          tally.warn(`${duplicates} of the records for ${name} came again with the same key. The later ones were kept.`)
      }
      if (load.replacedCharacters > 0) {
        tally.warn(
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
  })
}
