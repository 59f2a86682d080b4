import type pg from 'pg'
import { clearCheckpoint } from './checkpoints'
import type { Lease } from './lease'
import { awaitLease } from './queued-runs'
import type { Queryable } from './sql'

/** Another date changed the columns that this one's rows were laid out for. */
export class TablesChanged extends Error {}

/**
 * One of several dates of a sync that fetch at the same time. Each has a lease of its own, and with it its own stages
 * and checkpoint. They publish one at a time, under the lease of the sync itself.
 */
export class SideBySide {
  /** The columns of the sync's tables when this attempt began. */
  columns = ''
  private turn?: Lease

  constructor(
    private readonly pool: pg.Pool,
    private readonly source: string,
    private readonly sync: string,
    private readonly date: string,
  ) {}

  get leaseName(): string {
    return `${this.sync}\u001f${this.date}`
  }

  async begin(): Promise<void> {
    this.columns = await this.readColumns()
  }

  /** A date that must start over keeps its turn, so that this happens to it once at most. */
  async awaitTurn(signal: AbortSignal): Promise<void> {
    this.turn ??= await awaitLease(this.pool, this.source, this.sync, { signal })
    if ((await this.readColumns()) !== this.columns) throw new TablesChanged()
  }

  /** In the publishing transaction. The sync's own checkpoint goes, since it too was laid out for the earlier columns. */
  async endTurn(client: Queryable): Promise<void> {
    await clearCheckpoint(client, this.turn as Lease)
    await this.turn?.endWith(client)
    await client.query('DELETE FROM _inlet.syncs WHERE source = $1 AND sync = $2', [this.source, this.leaseName])
  }

  async close(): Promise<void> {
    this.turn?.stopBeating()
    await this.turn?.abandon().catch(() => {})
  }

  private async readColumns(): Promise<string> {
    const sql =
      'SELECT name, relation::oid, columns, key FROM _inlet.tables WHERE source = $1 AND sync = $2 ORDER BY name'
    return JSON.stringify((await this.pool.query(sql, [this.source, this.sync])).rows)
  }
}
