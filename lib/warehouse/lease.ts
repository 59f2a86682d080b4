import { randomBytes } from 'node:crypto'
import { hostname } from 'node:os'
import type pg from 'pg'
import { InletError } from '../model/errors'
import { isRunning } from '../system/is-running'
import { inTransaction, type Queryable } from './sql'

const HEARTBEAT_MS = 5000
const STALE_SECONDS = 25

interface Holder {
  id: string
  attempt: string | null
  host: string
  pid: number
  stale: boolean
}

/**
 * The right to run one sync. It is a row and not a session lock, because the embedded database and poolers share sessions.
 * A run that was taken for dead may wake up, so publishing checks the lease again.
 */
export class Lease {
  private readonly heartbeat: NodeJS.Timeout
  private beating = false

  private constructor(
    private readonly pool: pg.Pool,
    readonly syncId: string,
    readonly attempt: string,
    /** Whether the run before died while it held the lease. */
    readonly followsCrash: boolean,
  ) {
    this.heartbeat = setInterval(() => void this.beat(), HEARTBEAT_MS).unref()
  }

  static async take(pool: pg.Pool, source: string, sync: string): Promise<Lease> {
    const attempt = randomBytes(6).toString('hex')
    const { id, attempt: earlier } = await inTransaction(pool, async (client) => {
      const { rows } = await client.query<Holder>(
        `INSERT INTO _inlet.syncs AS s (source, sync) VALUES ($1, $2) ON CONFLICT (source, sync) DO UPDATE SET sync = s.sync
         RETURNING id, attempt, host, pid, heartbeat_at < clock_timestamp() - $3 * interval '1 second' AS stale`,
        [source, sync, STALE_SECONDS],
      )
      const holder = rows[0] as Holder
      if (holder.attempt && !holder.stale && (holder.host !== hostname() || isRunning(holder.pid))) {
        throw new InletError({
          code: 'busy',
          message: `The sync "${sync}" of ${source} is already running (process ${holder.pid} on ${holder.host}).`,
          fix: `Wait for it to end. If that process has died, the sync is free again within ${STALE_SECONDS} seconds.`,
        })
      }
      await client.query(
        'UPDATE _inlet.syncs SET attempt = $2, host = $3, pid = $4, heartbeat_at = clock_timestamp() WHERE id = $1',
        [holder.id, attempt, hostname(), process.pid],
      )
      return holder
    })
    return new Lease(pool, id, attempt, earlier !== null)
  }

  /** Gives the lease up as part of a transaction, which fails if it has passed to another run. */
  async endWith(client: Queryable): Promise<void> {
    if (await this.clear(client)) return
    const message = 'This run was silent for so long that another took over, so it published nothing.'
    throw new InletError({ code: 'busy', message, fix: 'See how the other run went.' })
  }

  /** Takes it back in the transaction that ended it, for work that must follow the commit. */
  async keepPast(client: Queryable): Promise<void> {
    await client.query('UPDATE _inlet.syncs SET attempt = $2 WHERE id = $1', [this.syncId, this.attempt])
  }

  async endAfter<T>(work: () => Promise<T>): Promise<T> {
    const heartbeat = setInterval(() => void this.beat(), HEARTBEAT_MS).unref()
    try {
      return await work()
    } finally {
      clearInterval(heartbeat)
      // If the database is gone, the lease goes stale by itself.
      await this.abandon().catch(() => {})
    }
  }

  async abandon(): Promise<void> {
    await this.clear(this.pool)
  }

  stopBeating(): void {
    clearInterval(this.heartbeat)
  }

  private async clear(db: Queryable): Promise<boolean> {
    const sql = 'UPDATE _inlet.syncs SET attempt = NULL WHERE id = $1 AND attempt = $2'
    return (await db.query(sql, [this.syncId, this.attempt])).rowCount === 1
  }

  private async beat(): Promise<void> {
    if (this.beating) return
    this.beating = true
    const sql = 'UPDATE _inlet.syncs SET heartbeat_at = clock_timestamp() WHERE id = $1 AND attempt = $2'
    // If the database is gone, the run's own next statement says so.
    await this.pool.query(sql, [this.syncId, this.attempt]).catch(() => {})
    this.beating = false
  }
}
