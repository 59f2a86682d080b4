import { Readable } from 'node:stream'
import type pg from 'pg'
import { explainDatabaseError, type Queryable } from '../sql'
import { measure } from './decimals'
import type { ExportFormat } from './formats'
import { describeRelation, type Relation } from './relation'
import { type Encoder, inSnapshot, Snapshot } from './snapshot'
import { csvEncoder, ndjsonEncoder } from './text-formats'

export interface Export {
  rows: number
  /** Needs no database. The caller reads it to its end or destroys it. */
  stream: Readable
}

/** What to read, decided inside the snapshot. `from` is a table as `t`, and the clauses after it. */
export interface Reading {
  encoder: Encoder
  from: string
  values?: string[]
}

export function exportTable(
  pool: pg.Pool,
  { schema, name }: { schema: string; name: string },
  format: ExportFormat,
  signal?: AbortSignal,
): Promise<Export> {
  return exportRows(pool, signal, async (client) => {
    const relation = await describeRelation(client, schema, name)
    return { encoder: await encoderOf(client, relation, format), from: `${relation.table} t ${relation.order}` }
  })
}

export async function exportRows(
  pool: pg.Pool,
  signal: AbortSignal | undefined,
  plan: (client: Queryable) => Promise<Reading>,
): Promise<Export> {
  const snapshot = new Snapshot()
  try {
    const encoder = await inSnapshot(pool, async (client) => {
      const { encoder, from, values = [] } = await plan(client)
      await snapshot.fill(client, `SELECT ${encoder.cells.join(', ')} FROM ${from}`, values, signal)
      return encoder
    })
    const stream = Readable.from(encoder.encode(snapshot.batches()), { objectMode: false })
    return { rows: snapshot.rows, stream: stream.once('close', () => snapshot.close()) }
  } catch (error) {
    snapshot.close()
    throw explainDatabaseError(error)
  }
}

async function encoderOf(client: Queryable, { table, fields }: Relation, format: ExportFormat): Promise<Encoder> {
  if (format === 'ndjson') return ndjsonEncoder
  if (format !== 'parquet') return csvEncoder(fields, format === 'csv' ? 'spreadsheet' : 'program')
  return (await import('./parquet')).parquetEncoder(await measure(client, fields, `${table} t`))
}
