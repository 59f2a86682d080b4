import * as z from 'zod'
import { parsePath } from '../syntax/path'
import { oneOf, parsedBy, path, sqlName, text } from './values'

export const FORMATS = ['json', 'ndjson', 'xml', 'csv', 'html', 'text', 'binary'] as const

const csv = z.strictObject({
  delimiter: text.optional().describe('What separates the cells. Default: found among comma, semicolon, tab and |.'),
  header: z.boolean().optional().describe('False if the first row is data. Default: true.'),
  headerRows: z.int().min(1).max(10).optional().describe('How many rows the header has. Their names are joined.'),
  columns: z.array(text).min(1).optional().describe("Names for the cells, in order, in place of the header's."),
  skipLines: z.int().min(0).optional().describe('Lines above the header. Default: a plain title is skipped.'),
  skipFooter: z.int().min(0).max(100).optional().describe('Lines to leave out at the end, such as a total.'),
  quote: z.string().max(1).optional().describe('The quote character, or "" for none. Default: the double quote.'),
  nulls: z.array(text).optional().describe('Values that mean null besides an empty cell, such as NA.'),
  shortRows: z.boolean().optional().describe('Take a line with no separator as a record, and do not fail.'),
})

const xml = z.strictObject({
  lists: z.array(text).optional().describe('Names of elements that are lists, even where there is only one.'),
})

/** The keys that say how a response's body is read. */
export const formatKeys = {
  format: z.enum(FORMATS).optional().describe('How the body is read. TSV is csv. Default: by Content-Type, else JSON.'),
  charset: parsedBy((name) => new TextDecoder(name))
    .optional()
    .describe('Such as windows-1252. Default: what the response declares, else UTF-8.'),
  lenient: z
    .boolean()
    .optional()
    .describe('Accept raw line breaks, tabs and other control characters in JSON strings.'),
  csv: csv.optional().describe('How a CSV response is written, where that cannot be told.'),
  xml: xml.optional().describe('How the elements of an XML response become fields.'),
  unzip: text.optional().describe('Which files of a zip to read, such as orders-*.csv. Default: its data files.'),
}

function isPlainPath(path?: string): boolean {
  try {
    return path !== undefined && parsePath(path).steps !== undefined
  } catch {
    // The path's own check reports this.
    return true
  }
}

const longForm = z
  .strictObject({
    path: path.optional().describe('The repeating element.'),
    optional: z.boolean().optional().describe('Take a missing path as no records.'),
    keyAs: sqlName.optional().describe('For an object keyed by id: the field that gets each key.'),
    throughLists: z
      .boolean()
      .optional()
      .describe('Go into each item of a list on the way, even where the path has no *.'),
    aroundAs: sqlName
      .optional()
      .describe('The field that gets what stands around each record, such as the order of a line.'),
    zip: z.record(z.string(), path).optional().describe('For parallel arrays: the path of each field.'),
  })
  .check(oneOf('path', 'zip'))
  .refine(
    ({ path, keyAs, throughLists, aroundAs }) => !(keyAs || throughLists || aroundAs) || isPlainPath(path),
    '"keyAs", "throughLists" and "aroundAs" need a "path" of names and *',
  )

export const records = z.union([path, longForm])

export type Format = (typeof FORMATS)[number]
export type CsvConfig = z.output<typeof csv>
export type FormatConfig = z.output<z.ZodObject<typeof formatKeys>>
export type RecordsConfig = z.output<typeof longForm>
