import type pg from 'pg'
import { checkInputs } from '../engine/context'
import { DESTINATION } from '../model/names'
import type { SourceFile } from '../model/source-file'
import { databaseCommons } from '../warehouse/commons'
import { type RunOptions, type RunSummary, runSync } from '../warehouse/run-sync'
import { commonsFor, withTablesDatabase } from './tables-database'

/** Runs one sync into its source's destination. `own` is Inlet's database. */
export async function runToDestination(
  own: pg.Pool,
  file: SourceFile,
  sync: string,
  options: RunOptions,
): Promise<RunSummary> {
  const inputs = { ...options, commons: options.commons ?? databaseCommons(async () => own) }
  checkInputs(file, DESTINATION, inputs)
  const { destination, fileStorage } = file.source
  return withTablesDatabase(
    file,
    inputs,
    async () => own,
    async (pool) => {
      const load = () => runSync(pool, file, sync, { ...inputs, commons: commonsFor(file, inputs) })
      if (destination?.type !== 'parquet' && !fileStorage) return load()
      return (await import('./deliver')).loadAndDeliver(pool, file, sync, inputs, load)
    },
  )
}
