import type pg from 'pg'
import { Spool } from '../../engine/http/spool'
import { AS_TEXT, inTransaction, type Queryable } from '../sql'

const BATCH_BYTES = 1024 * 1024
const MOST_BATCH_ROWS = 5000
const BEGIN = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
  SET LOCAL timezone = 'UTC'; SET LOCAL datestyle = 'ISO'; SET LOCAL cursor_tuple_fraction = 1`

export type Cells = (string | null)[]

export interface Batch {
  rows: Cells[]
  bytes: number
}

/** Everything that `work` reads is of one instant, with dates spelled the same on any server. */
export function inSnapshot<T>(pool: pg.Pool, work: (client: Queryable) => Promise<T>): Promise<T> {
  return inTransaction(pool, work, BEGIN)
}

/**
 * The rows of a query, set aside in a temporary file as fast as the database gives them. On the embedded database a
 * transaction blocks everyone, so none may wait for a download or an upload.
 */
export class Snapshot {
  rows = 0
  private readonly spool = new Spool()
  private readonly ends: number[] = []

  /** Inside a transaction. */
  async fill(client: Queryable, select: string, values: string[], signal?: AbortSignal): Promise<void> {
    await client.query(`DECLARE inlet_export NO SCROLL CURSOR FOR ${select}`, values)
    for (let wanted = 16; ; ) {
      signal?.throwIfAborted()
      const text = `FETCH ${wanted} FROM inlet_export`
      const { rows } = await client.query<Cells>({ text, rowMode: 'array', types: AS_TEXT })
      if (rows.length === 0) return
      const bytes = Buffer.from(JSON.stringify(rows))
      await this.spool.append([bytes])
      this.ends.push(this.spool.length)
      this.rows += rows.length
      if (rows.length < wanted) return
      wanted = Math.min(wanted * 8, MOST_BATCH_ROWS, Math.ceil((wanted * BATCH_BYTES) / bytes.length))
    }
  }

  async *batches(): AsyncGenerator<Batch> {
    for (const [index, end] of this.ends.entries()) {
      const bytes = await this.spool.load(this.ends[index - 1] ?? 0, end)
      yield { rows: JSON.parse(bytes.toString()), bytes: bytes.length }
    }
  }

  close(): void {
    this.spool.close()
  }
}

/** How a format reads a table, and what it makes of the rows. */
export interface Encoder {
  /** The select list, over the table as `t`. */
  cells: string[]
  encode(batches: AsyncIterable<Batch>): AsyncIterable<Uint8Array>
}
