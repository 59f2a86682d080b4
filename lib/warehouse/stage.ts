import { finished } from 'node:stream/promises'
import type pg from 'pg'
import { from as copyFrom } from 'pg-copy-streams'
import type { Column, Row } from '../engine/shape/columns'
import type { ColumnType } from '../model/schema/table'
import { CopyWriter } from './copy-writer'
import type { Lease } from './lease'
import { explainDatabaseError, type Queryable, quote } from './sql'

const BATCH_ROWS = 10_000
const BATCH_BYTES = 3 * 1024 * 1024

/**
 * Where the rows of one table wait until the run is whole. Every column is text, as the API spelled it, and gets its type
 * only at publishing: so a late value of another type costs nothing and loses nothing.
 */
export class Stage {
  readonly name: string
  rows = 0
  private readonly writer = new CopyWriter()
  private batchRows = 0
  private sending: Promise<void> = Promise.resolve()
  private writing: Promise<void> = Promise.resolve()
  private createdWidth?: number
  /** The type of each column when rows were last written. */
  private types: (ColumnType | null)[] = []
  /** For a column that turned to jsonb: the last row that was written as bare text, and the type to read that as. */
  private readonly bare = new Map<number, { until: number; type: string }>()

  constructor(
    private readonly pool: pg.Pool,
    name: string,
    readonly layout: { columns: Column[] },
  ) {
    this.name = quote('_inlet', name)
  }

  /** How many columns its rows have. */
  get width(): number {
    return this.types.length
  }

  get replacedCharacters(): number {
    return this.writer.replaced
  }

  /** Sends full batches in the background, and waits only if the one before is still on its way. */
  write(rows: Row[]): Promise<void> {
    // Calls that run side by side take turns, or one would fill a buffer that the other is still sending.
    this.writing = this.writing.then(() => this.append(rows))
    return this.writing
  }

  private async append(rows: Row[]): Promise<void> {
    const types = this.layout.columns.map(({ type }) => type)
    if (types.length > this.types.length && this.batchRows > 0) await this.send()
    for (const [index, earlier] of this.types.entries()) {
      if (types[index] !== 'jsonb' || earlier === null || earlier === 'jsonb') continue
      this.bare.set(index, { until: this.rows, type: /date|time/.test(earlier) ? 'text' : earlier })
    }
    this.types = types
    const asJson = types.map((type) => type === 'jsonb')
    for (const row of rows) {
      this.writer.row(++this.rows, row, asJson)
      if (++this.batchRows >= BATCH_ROWS || this.writer.length >= BATCH_BYTES) await this.send()
    }
  }

  async finish(): Promise<void> {
    if (this.batchRows > 0 || this.createdWidth === undefined) await this.send()
    await this.sending
  }

  /** Resolves when nothing is being sent, however that ended. */
  async settle(): Promise<void> {
    await this.writing.catch(() => {})
    await this.sending.catch(() => {})
  }

  /** The SQL for a column's value in the staged row `s`. */
  valueOf(index: number, type: string): string {
    if (index >= this.types.length) return `NULL::${type}`
    const bare = this.bare.get(index)
    if (bare)
      return `CASE WHEN s.seq <= ${bare.until} THEN to_jsonb(s.c${index}::${bare.type}) ELSE s.c${index}::jsonb END`
    // A cast to varchar(n) would cut a long value short, where an assignment refuses it.
    return `s.c${index}::${type.replace(/^character.*/, 'text')}`
  }

  private async send(): Promise<void> {
    await this.sending
    this.batchRows = 0
    this.sending = this.copy(this.writer.take(), this.types.length).catch((error) =>
      Promise.reject(explainDatabaseError(error)),
    )
    this.sending.catch(() => {})
  }

  private async copy(batch: Buffer, width: number): Promise<void> {
    const client = await this.pool.connect()
    try {
      await this.growTo(client, width)
      if (batch.length > 0) await finished(client.query(copyFrom(`COPY ${this.name} FROM STDIN`)).end(batch))
      client.release()
    } catch (error) {
      client.release(true)
      throw error
    }
  }

  private async growTo(client: Queryable, width: number): Promise<void> {
    const added = Array.from({ length: width }, (_, index) => `c${index} text`).slice(this.createdWidth)
    if (this.createdWidth === undefined) {
      await client.query(
        `CREATE TABLE ${this.name} (${['seq bigint', ...added].join(', ')}) WITH (autovacuum_enabled = off)`,
      )
    } else if (added.length > 0) await client.query(`ALTER TABLE ${this.name} ADD ${added.join(', ADD ')}`)
    this.createdWidth = width
  }
}

export function stagePrefixOf({ syncId, attempt }: Lease): string {
  return `stage_${syncId}_${attempt}_`
}

/** Drops the staging tables of one attempt, or those that earlier attempts at the sync left behind. */
export async function dropStages(db: Queryable, lease: Lease, which: 'own' | 'earlier'): Promise<void> {
  const { rows } = await db.query<{ name: string }>(
    `SELECT oid::regclass::text AS name FROM pg_class
     WHERE relnamespace = '_inlet'::regnamespace AND relkind = 'r' AND starts_with(relname, $1) AND starts_with(relname, $2) = $3`,
    [`stage_${lease.syncId}_`, stagePrefixOf(lease), which === 'own'],
  )
  if (rows.length > 0) await db.query(`DROP TABLE IF EXISTS ${rows.map(({ name }) => name).join(', ')}`)
}
