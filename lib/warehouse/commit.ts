import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import type { Lease } from './lease'
import { DatabaseLost, explainDatabaseError, inTransaction } from './sql'
import { stagePrefixOf } from './stage'

const PATIENCE_MS = 60_000

/**
 * The transaction that publishes a run, and drops its staging tables. If the connection breaks on COMMIT, it finds out
 * what became of it: a run that said it failed would be run again, and would append its rows twice.
 */
export async function commitRun<T>(
  pool: pg.Pool,
  lease: Lease,
  work: (client: pg.PoolClient) => Promise<T>,
  begin: string,
): Promise<T> {
  let done: { result: T } | undefined
  try {
    await inTransaction(
      pool,
      async (client) => {
        done = { result: await work(client) }
      },
      begin,
    )
  } catch (error) {
    if (!(done && explainDatabaseError(error) instanceof DatabaseLost && (await wasCommitted(pool, lease)))) throw error
  }
  return done?.result as T
}

async function wasCommitted(pool: pg.Pool, lease: Lease): Promise<boolean> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(250)) {
    try {
      // That transaction holds this row until it has ended, one way or the other.
      await pool.query('SELECT FROM _inlet.syncs WHERE id = $1 FOR UPDATE', [lease.syncId])
      const stages = "SELECT FROM pg_class WHERE relnamespace = '_inlet'::regnamespace AND starts_with(relname, $1)"
      return (await pool.query(stages, [stagePrefixOf(lease)])).rowCount === 0
    } catch {}
  }
  throw new DatabaseLost({
    code: 'database',
    message: 'The database went away while the run was being committed, so it may or may not have been published.',
    fix: 'Once it is back, see loaded_at in _inlet.tables before you run a sync that appends again.',
  })
}
