// What the engine tells its callers. All of it is plain data, with secrets already masked.
import type { Problem } from '../model/errors'
import type { Format } from '../model/schema/format'
import type { ColumnType } from '../model/schema/table'

export type { ColumnType }

export interface Progress {
  phase: 'fetching' | 'publishing'
  rows: number
  requests: number
  bytes: number
  /** Set while requests are held back, by a rate limit or before a retry. */
  waiting?: { until: string; reason: string }
}

/** How one call's paging went. */
export interface Walk {
  call: string
  /** The table that it loads. */
  table?: string
  /** Set if it was walked more than once, as for each parent. `stopped` is then that of the last walk. */
  times?: number
  pages: number
  records: number
  stopped: string
}

export interface Outcome {
  requests: number
  retries: number
  bytes: number
  milliseconds: number
  walks: Walk[]
  warnings: string[]
}

export interface PreviewTable {
  name: string
  columns: { name: string; type: ColumnType; key: boolean }[]
  /** Cells are text, so that numbers keep every digit. */
  rows: (string | null)[][]
}

export interface Preview extends Outcome {
  tables: PreviewTable[]
  /** True when a limit of the preview, not the API, ended it. */
  truncated: boolean
}

export interface Shown {
  /** Unpacked, and empty for a binary response. */
  text: string
  format: Format
  /** True if the text is only the start of the response. */
  truncated: boolean
}

/** One response, whatever its status. */
export interface Sample extends Shown {
  method: string
  url: string
  status: number
  headers: [name: string, value: string][]
  milliseconds: number
  /** Why a run would refuse this response. */
  problem?: Problem
}

export interface Stage {
  name: 'dns' | 'connect' | 'tls' | 'auth' | 'response'
  ok: boolean
  milliseconds: number
  detail: string
}

export interface ConnectionReport {
  ok: boolean
  /** Whether `tls.insecure` is on. */
  insecure: boolean
  stages: Stage[]
  problem?: Problem
}
