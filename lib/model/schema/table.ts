import * as z from 'zod'
import { parsePath } from '../syntax/path'
import { dateFormat, period } from './for-each'
import { expression, oneOf, oneOrMany, path, sqlName, template, timezone } from './values'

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

const column = z
  .strictObject({
    path: path.optional().describe('A path into the record.'),
    value: template.optional().describe('A template, which may read {{ record }}.'),
    type: z.enum(COLUMN_TYPES).optional().describe("The column's type. Default: decided by the values."),
    format: dateFormat.optional(),
    timezone: timezone.optional(),
    required: z.boolean().optional().describe('Reject a record that has nothing at the path, not even null.'),
  })
  .check(oneOf('path', 'value'))
  .refine(({ path, required }) => !required || path !== undefined, 'only a column with a path can be required')

export const columnName = sqlName.refine(
  (name) => !/^(xmin|xmax|cmin|cmax|ctid|tableoid)$/.test(name),
  'Postgres keeps this name for itself',
)
const columns = z.record(
  columnName,
  z.union([path.refine((text) => !text.includes('{{'), 'write a template as { value: "…" }'), column]),
)
const fieldPath = path.refine((text) => parsePath(text).steps !== undefined, 'this must be a path of names and *')

const longForm = z.strictObject({
  name: sqlName.describe("The table's name, in the source's schema."),
  key: oneOrMany(z.array(sqlName).max(32)).default([]).describe('The columns that identify a record.'),
  write: z
    .enum(['replace', 'append', 'merge', 'patch', 'history'])
    .optional()
    .describe(
      'replace swaps the rows, append adds, merge updates by key, patch leaves absent fields alone, history keeps each version.',
    ),
  columns: columns.optional().describe('Only these columns, named as written. Default: one for each field.'),
  add: columns.optional().describe('More columns, beside the inferred ones.'),
  rename: z
    .record(
      columnName,
      fieldPath.refine((text) => !parsePath(text).many, 'this must be one field, with no *'),
    )
    .optional()
    .describe('Each new column name, with the path of its field, or with the name that a declared column had.'),
  keepJson: oneOrMany(z.array(fieldPath)).optional().describe('Fields that are kept whole, as jsonb.'),
  drop: oneOrMany(z.array(path)).optional().describe('Fields that are never stored.'),
  deleteIf: expression
    .optional()
    .describe('Under merge, patch and history: a record for which this is true is a deletion.'),
  children: z.record(sqlName, fieldPath).optional().describe('Arrays that become tables of their own.'),
  partition: z
    .record(columnName, template)
    .optional()
    .describe('Columns that divide the table. replace then swaps only the parts that a run covers.'),
  retention: period.optional().describe('Drop partitions whose date is further back than this.'),
  onSchemaChange: z.enum(['evolve', 'fail']).default('evolve').describe('Whether a run may add and widen columns.'),
  maxRejected: z
    .int()
    .min(0)
    .default(0)
    .describe('How many records that do not fit a declared type, or lack a required field, may go to a rejects table.'),
  maxColumns: z.int().min(1).max(1500).default(300).describe('Fields past this many go into the _extra column.'),
})

export function tableNamed(name: string): TableConfig {
  return { ...longForm.parse({ name: 'unchecked' }), name }
}

export const table = z.union([sqlName.transform(tableNamed), longForm])

export type TableConfig = z.output<typeof longForm>
export type ColumnConfig = z.output<typeof column>
export type WriteMode = NonNullable<TableConfig['write']>
