import type pg from 'pg'
import { findLoaded, findTables } from '../warehouse/browse'
import type { StoredTable } from '../warehouse/catalog'

/** Undefined for a table that no run has loaded yet. */
export async function findIfLoaded(pool: pg.Pool, source: string, name: string): Promise<StoredTable | undefined> {
  const isLoaded = (await findTables(pool, source)).some((table) => table.name === name)
  return isLoaded ? findLoaded(pool, source, name) : undefined
}
