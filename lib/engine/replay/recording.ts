// Plain data only: the web app's routes each have their own copy of every class.
import type { Problem } from '../../model/errors'
import { MB } from '../decode/limits'
import type { HttpRequest, ResponseHeaders } from '../http/message'
import type { ShownExchange } from './reports'

export const MOST_RECORDED_BYTES = 48 * MB

export interface Answer {
  request: HttpRequest
  status: number
  headers: ResponseHeaders
  /** The body, or only its start if it was too large to keep. */
  bytes: Buffer
  size: number
}

/** One request on the wire. Only the start of its answer is kept. */
export interface Wire {
  request: HttpRequest
  startedAt: number
  milliseconds: number
  answer?: Answer
  fault?: string
  shown?: ShownExchange
}

/** How one page of a call was got, with its redirects and polls. */
export interface Take {
  id: string
  wires: Wire[]
  answer?: Answer
  /** A failure that the answer alone does not explain. */
  problem?: Problem
  /** The uploaded file that stands for the answer. */
  sample?: string
}

/** The responses of a sync's previews. It holds credentials, and must stay in the server's memory. */
export interface Recording {
  /** Replays keep the run's time, or requests that hold it would differ. */
  time: Date
  takes: Map<string, Take>
  signIns: Wire[]
  /** With those that signing in gave, which a replay does not do. */
  secrets: Set<string>
  bytes: number
}

export const newRecording = (): Recording => ({
  time: new Date(),
  takes: new Map(),
  signIns: [],
  secrets: new Set(),
  bytes: 0,
})
