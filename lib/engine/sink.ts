import type { Json, JsonObject } from '../json/value'
import type { Call } from '../model/schema/call'
import type { Bookmark } from './calls/bookmark'
import type { Body } from './http/body'
import type { Positions } from './incremental/positions'
import type { Row } from './shape/columns'
import type { Layout } from './shape/layout'

/** A response that is kept as it came. */
export interface RawFile {
  name: string
  url: string
  status: number
  contentType: string
  body: Body
}

/** Where rows go: to the warehouse in a run, to memory in a preview. Each promise resolves when it is ready for more. */
export interface Sink {
  /** Whether the cells of its rows may be spans. */
  takesSpans?: boolean
  layoutOf(table: string): Layout
  write(layout: Layout, rows: Row[]): Promise<void>
  /** Says that this run has all the rows of one part of a table, so that `replace` replaces that part. */
  cover?(table: string, values: Json[], owner?: number): Promise<void>
  /** Without it, every incremental call starts from its initial value. */
  positions?: Positions
  /** Says that no call that loads a table was made, so that it keeps its rows. */
  leave?(table: string): void
  /** Says that all so far is whole, so that a later run could carry on from here. It is made only if it is needed. */
  bookmark?(make: () => Bookmark): void
  keepFile?(file: RawFile): Promise<void>
  /** A sink that needs only a sample is asked before each further page, item or parent of a call. */
  wantsMore?(table: string | undefined, done: number): boolean
  /** Such a sink is asked within a page too, after this many records. */
  recordsAtOnce?: number
  /** The records of a call that loads no table. */
  onRecords?(call: Call, records: Json[], untyped: boolean): void
  onCallDone?(call: Call, vars: JsonObject): void
}
