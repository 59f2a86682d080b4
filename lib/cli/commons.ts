import type { Database } from '../database/open'
import type { Commons } from '../engine/commons'
import { databaseCommons } from '../warehouse/commons'

/** For commands that write no rows: the database is opened only if a token or a rate limit needs it. */
export async function withCommons<T>(work: (commons: Commons) => Promise<T>): Promise<T> {
  let database: Database | undefined
  try {
    return await work(
      databaseCommons(async () => {
        database = await (await import('../database/open')).openDatabase()
        return database.pool
      }),
    )
  } finally {
    await database?.close()
  }
}
