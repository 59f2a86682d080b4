import type pg from 'pg'
import { openEmbedded } from '../database/embedded'
import { migrate } from '../store/migrate'
import { prepareBookkeeping } from '../warehouse/bookkeeping'

/** Opens a copy of the database and brings it up to this version. One that a newer Inlet has used is refused. */
export async function upgradeCopy(scratch: string, then?: (pool: pg.Pool) => Promise<void>): Promise<void> {
  const { pool, close } = await openEmbedded(scratch)
  try {
    await migrate(pool)
    await prepareBookkeeping(pool)
    await then?.(pool)
  } finally {
    await close()
  }
}
