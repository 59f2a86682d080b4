import { finished } from 'node:stream/promises'
import type pg from 'pg'
import { from as copyFrom } from 'pg-copy-streams'
import type { Column, Row } from '../engine/shape/columns'
import { CopyWriter } from './copy-writer'
import type { Lease } from './lease'
import { explainDatabaseError, type Queryable, quote } from './sql'
import { type ColumnsState, type Definitions, StageColumns } from './stage-columns'

const BATCH_ROWS = 10_000
const BATCH_BYTES = 4 * 1024 * 1024
// With a slow API, rows go while it is waited for, and few are left to send at the end.
const BATCH_MS = 250

/** A stage as it was when it had this many rows. */
export interface StageState extends ColumnsState {
  rows: number
}

/** Where the rows of one table wait until the run is whole. */
export class Stage {
  readonly name: string
  rows = 0
  private readonly writer = new CopyWriter()
  private batchRows = 0
  private sentAt = performance.now()
  private sending: Promise<void> = Promise.resolve()
  private writing: Promise<void> = Promise.resolve()
  private readonly columns: StageColumns
  /** The columns that its table is known to have. Undefined until there is one. */
  private created?: Set<string>

  constructor(
    private readonly pool: pg.Pool,
    name: string,
    readonly layout: { columns: Column[]; emptyFields?(): string[][] },
    /** Set if its text will be changed in place, which typed twins would not follow. */
    isEdited = false,
  ) {
    this.columns = new StageColumns(!isEdited)
    this.name = quote('_inlet', name)
  }

  /** How many columns its rows have. */
  get width(): number {
    return this.columns.types.length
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
    if (this.columns.differFrom(types)) {
      if (this.batchRows > 0) await this.send()
      this.columns.change(types, this.rows)
    }
    const asJson = types.map((type) => type === 'jsonb')
    for (const row of rows) {
      this.writer.row(++this.rows, row, asJson, this.columns.twins)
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
    if (this.batchRows > 0 || this.columns.definitions.some(([name]) => !this.created?.has(name))) await this.send()
    await this.sending
  }

  stateAt(rows: number): StageState {
    return { rows, ...this.columns.stateAt(rows) }
  }

  /** Carries on with another attempt's table, less the rows that came after its checkpoint. */
  async adopt(client: Queryable, earlierName: string, { rows, ...columns }: StageState): Promise<void> {
    if (rows === 0) return
    await client.query(
      `ALTER TABLE ${earlierName} RENAME TO ${this.name.split('.')[1]}; DELETE FROM ${this.name} WHERE seq > ${rows}`,
    )
    Object.assign(this, { rows, created: new Set() })
    this.columns.restore(columns)
  }

  /** Resolves when nothing is being sent, however that ended. */
  async settle(): Promise<void> {
    await this.writing.catch(() => {})
    await this.sending.catch(() => {})
  }

  /** The SQL for a column's value in the staged row `s`. */
  valueOf(index: number, type: string): string {
    return this.columns.valueOf(index, type)
  }

  private async send(): Promise<void> {
    await this.sending
    this.batchRows = 0
    this.sentAt = performance.now()
    this.sending = this.copy(this.writer.take(), this.columns.definitions).catch((error) =>
      Promise.reject(explainDatabaseError(error)),
    )
    this.sending.catch(() => {})
  }

  private async copy(batch: Buffer, columns: Definitions): Promise<void> {
    const client = await this.pool.connect()
    try {
      await this.growTo(client, columns)
      if (batch.length > 0)
        await finished(
          client
            .query(copyFrom(`COPY ${this.name} (${columns.map(([name]) => name).join(', ')}) FROM STDIN`))
            .end(batch),
        )
      client.release()
    } catch (error) {
      client.release(true)
      throw error
    }
  }

  private async growTo(client: Queryable, columns: Definitions): Promise<void> {
    const added = columns.filter(([name]) => !this.created?.has(name)).map((definition) => definition.join(' '))
    if (!this.created)
      await client.query(`CREATE TABLE ${this.name} (${added.join(', ')}) WITH (autovacuum_enabled = off)`)
    else if (added.length > 0)
      await client.query(`ALTER TABLE ${this.name} ${added.map((column) => `ADD IF NOT EXISTS ${column}`).join(', ')}`)
    this.created = new Set(columns.map(([name]) => name))
  }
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
