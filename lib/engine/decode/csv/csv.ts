import { fieldOf, type Json } from '../../../json/value'
import { select } from '../../select/select'
import { isRoot } from '../lines'
import { bareStream, documentOf, type Reader, type Reading } from '../reader'
import type { Source } from '../source'
import { dialectOf } from './dialect'
import { Rows } from './rows'

export const SAMPLE_BYTES = 256 * 1024

export const csv: Reader = {
  untyped: true,

  parse(source, reading) {
    const { text } = source
    return documentOf(rowsOf(source, reading).read(text, true), null)
  },

  async stream(source, reading, path, whole) {
    if (!isRoot(path)) return undefined
    const rows = rowsOf(source, reading)
    async function* batches(): AsyncIterable<Json[]> {
      for await (const text of source.texts()) yield rows.read(text, false)
      yield rows.read('', true)
    }
    return bareStream(batches, whole)
  },

  /** A header is a path as it stands, even with a slash in it. */
  pick(record, path) {
    const cell = fieldOf(record, path)
    return cell === undefined ? select(record, path) : cell
  },
}

function rowsOf(source: Source, { csv = {} }: Reading): Rows {
  const { body } = source
  const start = source.glimpse(body.read(0, Math.min(body.size, SAMPLE_BYTES)))
  return new Rows(dialectOf(start, body.size <= SAMPLE_BYTES, csv), csv)
}
