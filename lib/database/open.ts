import { dataDir } from '../system/data-dir'
import type { Database } from './pool'
import { openServer } from './server'

export type { Database }

/** The Postgres server named by DATABASE_URL, or else the embedded database. */
export async function openDatabase(): Promise<Database> {
  const url = process.env.DATABASE_URL?.trim()
  if (url) return openServer(url)
  const { openEmbedded } = await import('./embedded')
  return openEmbedded(dataDir())
}
