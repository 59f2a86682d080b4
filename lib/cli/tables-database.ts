import type pg from 'pg'
import { type Database, openDatabase } from '../database/open'
import type { Environment } from '../model/schema/environment'
import type { SourceFile } from '../model/source-file'

/** Runs `work` on Inlet's own database, or on the one that holds the tables of the file that `--source` names. */
export async function withTablesOf<T>(
  options: { source?: string; env?: Environment; param?: string[] },
  work: (pool: pg.Pool) => Promise<T>,
): Promise<T> {
  let database: Database | undefined
  const own = async () => {
    database ??= await openDatabase()
    return database.pool
  }
  try {
    if (options.source === undefined) return await work(await own())
    const [
      { readSources },
      { checkParamNames, inputsFor },
      { DESTINATION },
      { databaseCommons },
      { withTablesDatabase },
    ] = await Promise.all([
      import('./source-files'),
      import('./inputs'),
      import('../model/names'),
      import('../warehouse/commons'),
      import('../destinations/tables-database'),
    ])
    const [file] = (await readSources([options.source], { env: options.env, param: options.param })) as [SourceFile]
    checkParamNames([file], options)
    const inputs = { ...inputsFor(file, DESTINATION, options), commons: databaseCommons(own) }
    return await withTablesDatabase(file, inputs, own, work)
  } finally {
    await database?.close()
  }
}
