import type { Json } from '../../json/value'
import { InletError } from '../../model/errors'
import type { FormatConfig } from '../../model/schema/format'
import { select } from '../select/select'
import type { Source } from './source'

/** How a call wants its responses read. One object serves all of them, so a reader may learn from page to page. */
export interface Reading extends FormatConfig {
  /** The path of the records, if they may come in batches. */
  batchesAt?: string
  /** Set if the records' fields become columns, so that a field must keep its shape. */
  infersColumns?: boolean
  /** Set if little but their table reads the records, so that it pays to leave them in their bytes. */
  isLazy?: boolean
}

/** A parsed body. */
export interface Document {
  /** `response.body` in expressions. */
  readonly body: Json
  /** What stands around the records, where an API reports errors and further pages. */
  readonly envelope: Json
  select(path: string): Json | undefined
  /** For formats with their own idea of a record. Undefined if the path is missing. */
  records?(path: string): Json[] | undefined
  /** Paths of what repeats in it, to suggest for `records`. */
  lists?(): string[]
}

/** A body that is too large to parse in one piece. Its document does so only if asked for the records themselves. */
export interface Streamed {
  document: Document
  batches(): AsyncIterable<Json[]>
}

export interface Reader {
  /** Whether values are all text, so that types are inferred from the text. */
  untyped?: boolean
  parse(source: Source, reading: Reading): Document
  /** Undefined if the records at this path cannot be read in batches. */
  stream?(source: Source, reading: Reading, path: string, whole: () => Document): Promise<Streamed | undefined>
  /** A path into a record. `original` is the record as it was read, before any field was dropped. */
  pick?(record: Json, path: string, original: Json): Json | undefined
}

export function documentOf(body: Json, envelope = body): Document {
  return { body, envelope, select: (path) => select(body, path) }
}

/** For a body that is nothing but its records. */
export function bareStream(batches: Streamed['batches'], whole: () => Document): Streamed {
  const document = {
    get body() {
      return whole().body
    },
    envelope: null,
    select: (path: string) => whole().select(path),
  }
  return { document, batches }
}

/** A body that may have been cut off or garbled, so that asking again may help. */
export function malformed(format: string, reason: string, fix = 'Check "path" and "format".'): InletError {
  return new InletError({ code: 'unreadable', message: `The response is not valid ${format}: ${reason}.`, fix })
}

/** A body that came whole, but that the call must say more about. */
export function unclear(message: string, fix: string): InletError {
  return new InletError({ code: 'records', message, fix })
}

export function countLines(text: string, newline = '\n', end = text.length): number {
  let count = 0
  for (let at = text.indexOf(newline); at >= 0 && at < end; at = text.indexOf(newline, at + 1)) count++
  return count
}
