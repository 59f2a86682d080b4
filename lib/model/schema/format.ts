import * as z from 'zod'
import { oneOf, path, sqlName } from './values'

/** The keys that say how a response's body is read. */
export const formatKeys = {
  format: z
    .enum(['json', 'ndjson', 'xml', 'csv', 'html', 'text', 'binary'])
    .optional()
    .describe('Default: by Content-Type, else JSON.'),
}

const longForm = z
  .strictObject({
    path: path.optional().describe('The repeating element.'),
    optional: z.boolean().optional().describe('Take a missing path as no records.'),
    keyAs: sqlName.optional().describe('For an object keyed by id: the field that gets each key.'),
    zip: z.record(z.string(), path).optional().describe('For parallel arrays: the path of each field.'),
  })
  .check(oneOf('path', 'zip'))

export const records = z.union([path, longForm])

export type FormatConfig = z.output<z.ZodObject<typeof formatKeys>>
export type RecordsConfig = z.output<typeof longForm>
