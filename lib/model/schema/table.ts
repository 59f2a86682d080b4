import * as z from 'zod'
import { sqlName } from './values'

export const COLUMN_TYPES = [
  'bigint',
  'numeric',
  'boolean',
  'timestamptz',
  'timestamp',
  'date',
  'text',
  'jsonb',
] as const
export type ColumnType = (typeof COLUMN_TYPES)[number]

const longForm = z.strictObject({
  name: sqlName.describe("The table's name, in the source's schema."),
  key: z
    .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(sqlName).max(32))
    .default([])
    .describe('The columns that identify a record.'),
  write: z
    .enum(['replace', 'append', 'merge'])
    .optional()
    .describe('replace (the default) swaps all rows, append adds, merge updates by key and adds the rest.'),
  maxColumns: z.int().min(1).max(1500).default(300).describe('Fields past this many go into the _extra column.'),
})

export const table = z.union([sqlName.transform((name) => longForm.parse({ name })), longForm])

export type TableConfig = z.output<typeof longForm>
export type WriteMode = NonNullable<TableConfig['write']>
