import { csv, SAMPLE_BYTES } from '../../engine/decode/csv/csv'
import { dialectOf } from '../../engine/decode/csv/dialect'
import { Rows } from '../../engine/decode/csv/rows'
import { select } from '../../engine/select/select'
import type { JsonObject } from '../../json/value'
import { leaf, type MarkupNode } from '../markup'
import type { Parsed, ResponseText } from './parsed'

export function parseCsvResponse({ text, truncated, csv: config = {} }: ResponseText): Parsed {
  const dialect = dialectOf(text.slice(0, SAMPLE_BYTES), !truncated && text.length <= SAMPLE_BYTES, config)
  const records = new Rows(dialect, config).read(text, !truncated)
  const value = { label: 'response', path: '/', size: records.length, children: () => records.map(nodeOfRow) }
  return {
    root: { origin: 'csv', value },
    readable: { select: (path) => select(records, path), pick: (record, path) => csv.pick?.(record, path, record) },
  }
}

function nodeOfRow(record: JsonObject, index: number): MarkupNode {
  const headers = Object.keys(record)
  return {
    label: `row ${index + 1}`,
    path: '/',
    repeats: true,
    isLater: index > 0,
    size: headers.length,
    children: () => headers.map((header) => leaf(header, header, record[header] as string | null)),
  }
}
