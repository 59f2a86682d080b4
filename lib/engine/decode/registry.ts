import type { Format } from '../../model/schema/format'
import { json } from './json'
import { ndjson, text } from './lines'
import { documentOf, type Reader, unclear } from './reader'

const binary: Reader = {
  parse: () => ({
    ...documentOf(null),
    records() {
      throw unclear('A binary response has no records.', 'Keep it with "file", or set another "format".')
    },
  }),
}

export const READERS: Record<Format, () => Reader | Promise<Reader>> = {
  json: () => json,
  ndjson: () => ndjson,
  xml: async () => (await import('./xml/xml')).xml,
  csv: async () => (await import('./csv/csv')).csv,
  html: async () => (await import('./html')).html,
  text: () => text,
  binary: () => binary,
}
