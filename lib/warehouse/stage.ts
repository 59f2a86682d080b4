import { finished } from 'node:stream/promises'
import type pg from 'pg'
import { from as copyFrom } from 'pg-copy-streams'
import type { Column, Row } from '../engine/shape/columns'
import type { ColumnType } from '../model/schema/table'
import { CopyWriter } from './copy-writer'
import type { Lease } from './lease'
import { explainDatabaseError, type Queryable, quote } from './sql'

const BATCH_ROWS = 10_000
const BATCH_BYTES = 4 * 1024 * 1024
// With a slow API, rows go while it is waited for, and few are left to send at the end.
const BATCH_MS = 250

/** A stage as it was when it had this many rows. */
export interface StageState {
  rows: number
  types: (ColumnType | null)[]
  bare: [index: number, { until: number; type: string }][]
}

/**
 * Where the rows of one table wait until the run is whole. Every column is text, as the API spelled it, and gets its type
 * only at publishing: so a late value of another type costs nothing and loses nothing.
 */
export class Stage {
  readonly name: string
  rows = 0
  private readonly writer = new CopyWriter()
  private batchRows = 0
  private sentAt = performance.now()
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
    readonly layout: { columns: Column[]; emptyFields?(): string[][] },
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
    // Rows and a checkpoint's flush take turns, or one would fill a buffer that the other is still sending.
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
    if (this.batchRows > 0 && performance.now() - this.sentAt > BATCH_MS) await this.send()
  }

  /** Resolves when the rows written so far are in the database. More can be written meanwhile. */
  async flush(): Promise<void> {
    this.writing = this.writing.then(() => (this.batchRows > 0 ? this.send() : undefined))
    await this.writing
    await this.sending
  }

  async finish(): Promise<void> {
    await this.write([])
    if (this.batchRows > 0 || this.createdWidth !== this.types.length) await this.send()
    await this.sending
  }

  stateAt(rows: number): StageState {
    const bare = [...this.bare].map(([index, { until, type }]): StageState['bare'][number] => [
      index,
      { until: Math.min(until, rows), type },
    ])
    return { rows, types: this.types, bare }
  }

  /** Carries on with another attempt's table, less the rows that came after its checkpoint. */
  async adopt(client: Queryable, earlierName: string, { rows, types, bare }: StageState): Promise<void> {
    if (rows === 0) return
    await client.query(
      `ALTER TABLE ${earlierName} RENAME TO ${this.name.split('.')[1]}; DELETE FROM ${this.name} WHERE seq > ${rows}`,
    )
    Object.assign(this, { rows, types, createdWidth: 0 })
    for (const [index, entry] of bare) this.bare.set(index, entry)
  }

  /** Resolves when nothing is being sent, however that ended. */
  async settle(): Promise<void> {
    await this.writing.catch(() => {})
    await this.sending.catch(() => {})
  }

  /** The SQL for a column's value in the staged row `s`. */
  valueOf(index: number, type: string): string {
    const bare = this.bare.get(index)
    if (bare)
      return `CASE WHEN s.seq <= ${bare.until} THEN to_jsonb(s.c${index}::${bare.type}) ELSE s.c${index}::jsonb END`
    // A cast to varchar(n) would cut a long value short, where an assignment refuses it.
    return `s.c${index}::${type.replace(/^character.*/, 'text')}`
  }

  private async send(): Promise<void> {
    await this.sending
    this.batchRows = 0
    this.sentAt = performance.now()
    this.sending = this.copy(this.writer.take(), this.types.length).catch((error) =>
      Promise.reject(explainDatabaseError(error)),
    )
    this.sending.catch(() => {})
  }

  private async copy(batch: Buffer, width: number): Promise<void> {
    const client = await this.pool.connect()
    try {
      await this.growTo(client, width)
      if (batch.length > 0)
        await finished(
          client
            .query(copyFrom(`COPY ${this.name} (${['seq', ...cellColumns(width)].join(', ')}) FROM STDIN`))
            .end(batch),
        )
      client.release()
    } catch (error) {
      client.release(true)
      throw error
    }
  }

  private async growTo(client: Queryable, width: number): Promise<void> {
    const added = cellColumns(width)
      .map((name) => `${name} text`)
      .slice(this.createdWidth)
    if (this.createdWidth === undefined) {
      await client.query(
        `CREATE TABLE ${this.name} (${['seq bigint', ...added].join(', ')}) WITH (autovacuum_enabled = off)`,
      )
    } else if (added.length > 0)
      await client.query(`ALTER TABLE ${this.name} ${added.map((column) => `ADD IF NOT EXISTS ${column}`).join(', ')}`)
    this.createdWidth = width
  }
}

function cellColumns(width: number): string[] {
  return Array.from({ length: width }, (_, index) => `c${index}`)
}

export function stagePrefixOf({ syncId, attempt }: Lease): string {
  return `stage_${syncId}_${attempt}_`
}

/** Drops the staging tables of one attempt; or all others of its sync, and those of any sync that was given up long ago. */
export async function dropStages(db: Queryable, lease: Lease, which: 'own' | 'abandoned'): Promise<void> {
  const isAbandoned = `NOT starts_with(relname, $1) AND NOT EXISTS (
    SELECT FROM _inlet.syncs WHERE starts_with(relname, 'stage_' || id || '_') AND id <> ${lease.syncId} AND heartbeat_at > now() - interval '1 day')`
  const { rows } = await db.query<{ name: string }>(
    `SELECT oid::regclass::text AS name FROM pg_class
     WHERE relnamespace = '_inlet'::regnamespace AND relkind = 'r' AND starts_with(relname, 'stage_')
       AND ${which === 'own' ? 'starts_with(relname, $1)' : isAbandoned}`,
    [stagePrefixOf(lease)],
  )
  if (rows.length > 0) await db.query(`DROP TABLE IF EXISTS ${rows.map(({ name }) => name).join(', ')}`)
}
