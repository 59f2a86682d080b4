import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer'
import { InletError } from '../../model/errors'
import { quote } from '../sql'
import { type MeasuredField, PRECISION, scaleOf, unscaled } from './decimals'
import type { Cells, Encoder } from './snapshot'

const GROUP_ROWS = 50_000
const GROUP_BYTES = 8 * 1024 * 1024

interface Kind {
  element: Omit<SchemaElement, 'name'>
  select?(cell: string): string
  parse(text: string): unknown
}

const TEXT: Kind = {
  element: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  parse: (text) => text,
}
const JSON_TEXT: Kind = { ...TEXT }
const INTEGER: Kind = { element: { type: 'INT64' }, parse: BigInt }
const DOUBLE: Kind = { element: { type: 'DOUBLE' }, parse: Number }

const timestamp = (isAdjustedToUTC: boolean): Kind => ({
  element: {
    type: 'INT64',
    converted_type: isAdjustedToUTC ? 'TIMESTAMP_MICROS' : undefined,
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC, unit: 'MICROS' },
  },
  select: (cell) => `(extract(epoch FROM ${cell}) * 1000000)::bigint`,
  parse: BigInt,
})

const decimal = (scale: number): Kind => ({
  element: {
    type: 'FIXED_LEN_BYTE_ARRAY',
    type_length: 16,
    converted_type: 'DECIMAL',
    precision: PRECISION,
    scale,
    logical_type: { type: 'DECIMAL', precision: PRECISION, scale },
  },
  parse: (text) => unscaled(text, scale),
})

const KINDS: Record<string, Kind> = {
  int2: INTEGER,
  int4: INTEGER,
  int8: INTEGER,
  float4: DOUBLE,
  float8: DOUBLE,
  bool: { element: { type: 'BOOLEAN' }, parse: (text) => text === 't' },
  date: {
    element: { type: 'INT32', converted_type: 'DATE', logical_type: { type: 'DATE' } },
    select: (cell) => `${cell} - date '1970-01-01'`,
    parse: Number,
  },
  timestamp: timestamp(false),
  timestamptz: timestamp(true),
  json: JSON_TEXT,
  jsonb: JSON_TEXT,
}

function kindOf(field: MeasuredField): Kind {
  const scale = scaleOf(field)
  if (scale !== undefined) return decimal(scale)
  return (Object.hasOwn(KINDS, field.type) && KINDS[field.type]) || TEXT
}

/** Holds one row group in memory at a time. */
export function parquetEncoder(fields: MeasuredField[]): Encoder {
  const columns = fields.map((field) => ({ name: field.name, kind: kindOf(field) }))
  const schemaWith = (json: Partial<SchemaElement>): SchemaElement[] => [
    { name: 'root', num_children: columns.length },
    ...columns.map(({ name, kind }) => ({
      name,
      repetition_type: 'OPTIONAL' as const,
      ...kind.element,
      ...(kind === JSON_TEXT && json),
    })),
  ]
  return {
    cells: columns.map(({ name, kind }) => kind.select?.(`t.${quote(name)}`) ?? `t.${quote(name)}`),
    async *encode(batches) {
      if (columns.length === 0) {
        const message = 'A Parquet file needs a column, and this table has none to put in it.'
        throw new InletError({ code: 'table', message, fix: 'Load a column that is not a partition column.' })
      }
      const bytes = new ByteWriter()
      const file = new ParquetWriter({ writer: bytes, schema: schemaWith({}), createdBy: 'Inlet' })
      const drain = () => {
        const written = new Uint8Array(bytes.getBuffer())
        bytes.index = 0
        return written
      }
      const writeGroup = (rows: Cells[]) => {
        const columnData = columns.map(({ name, kind }, index) => ({
          name,
          data: rows.map((row) => (row[index] == null ? null : kind.parse(row[index]))),
          statistics: kind !== JSON_TEXT,
        }))
        return file.write({ columnData, rowGroupSize: rows.length })
      }

      let group: Cells[] = []
      let size = 0
      for await (const batch of batches) {
        group.push(...batch.rows)
        size += batch.bytes
        if (group.length < GROUP_ROWS && size < GROUP_BYTES) continue
        await writeGroup(group)
        group = []
        size = 0
        yield drain()
      }
      if (group.length > 0) await writeGroup(group)
      // Only the footer calls it JSON. Told sooner, the writer would want values, and their numbers would be doubles.
      file.schema = schemaWith({ converted_type: 'JSON', logical_type: { type: 'JSON' } })
      await file.finish()
      yield drain()
    },
  }
}
