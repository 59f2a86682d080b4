// What a run from the queue needs beyond one from the command line: it may be tried by one worker after another.
import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import { InletError } from '../model/errors'
import { Lease } from './lease'
import type { TableSummary } from './publish-table'
import type { Queryable } from './sql'

/** The reason of a signal that stops a run for another worker to carry on. */
export const HANDED_ON = new DOMException('The run was handed on.', 'AbortError')

const RETRY_MS = 200
const OUTLASTS_A_DEAD_LEASE_MS = 30_000

interface Waiting {
  signal?: AbortSignal
  /** Set if another worker had the run. Even a cancelled run then waits for that one's lease, to shut it out. */
  isTakenOver?: boolean
}

export async function awaitLease(
  pool: pg.Pool,
  source: string,
  sync: string,
  { signal, isTakenOver }: Waiting,
): Promise<Lease> {
  for (const began = performance.now(); ; await sleep(RETRY_MS)) {
    try {
      return await Lease.take(pool, source, sync)
    } catch (error) {
      if (!(error instanceof InletError && error.code === 'busy')) throw error
    }
    const mustWait = isTakenOver && signal?.reason !== HANDED_ON && performance.now() - began < OUTLASTS_A_DEAD_LEASE_MS
    if (!mustWait) signal?.throwIfAborted()
  }
}

/** In the publishing transaction. Its primary key would refuse a second publication even if all else failed. */
export async function recordPublished(
  client: Queryable,
  run: string,
  source: string,
  sync: string,
  tables: TableSummary[],
): Promise<void> {
  await client.query(
    `WITH old AS (DELETE FROM _inlet.published WHERE source = $2 AND sync = $3 AND at < now() - interval '30 days')
     INSERT INTO _inlet.published (run, source, sync, tables) VALUES ($1, $2, $3, $4)`,
    [run, source, sync, JSON.stringify(tables)],
  )
}

export async function readPublished(db: Queryable, run: string): Promise<TableSummary[] | undefined> {
  return (await db.query('SELECT tables FROM _inlet.published WHERE run = $1', [run])).rows[0]?.tables
}
