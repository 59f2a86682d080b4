// What a run's page shows beyond its summary. It is plain data, with secrets masked.
import { getPrisma } from './client'

/** One request on the wire. */
export interface LoggedRequest {
  /** From 1, in the order in which they were sent. */
  number: number
  time: string
  /** The call's place in the sync, as in calls.0.calls.1. Signing in has none. */
  call?: string
  method: string
  url: string
  status?: number
  milliseconds: number
  bytes?: number
  /** Set if it repeats a request that failed. */
  retry?: boolean
  /** A status of 400 or more, or why no answer came. */
  error?: string
}

/** One call on the timeline, from its first request to its last answer. */
export interface CallSpan {
  /** As in `LoggedRequest`. */
  call?: string
  label: string
  startedAt: string
  endedAt: string
  requests: number
  errors: number
  bytes: number
}

/** Values are JSON text, so that numbers keep every digit. */
export interface SavedState {
  state: Record<string, string>
  /** The first of `positionCount`. */
  positions: { call: string; scope: string; value: string }[]
  positionCount: number
}

export interface RunDetails {
  /** `run.time` and `run.date`. */
  run?: { time: string; date: string }
  /** The parameters in force, each as JSON text. */
  params: Record<string, string>
  before?: SavedState
  /** Set once the run has published. */
  after?: SavedState
  timeline: CallSpan[]
  requests: LoggedRequest[]
  /** How many were sent. If that is more than are listed, `requestCap` says in words which were kept. */
  requestCount: number
  requestCap?: string
}

/** Brought up to date every two seconds while the run goes on. Null before that, and once it has been pruned. */
export async function getRunDetails(runId: string): Promise<RunDetails | null> {
  const log = await (await getPrisma()).runLog.findUnique({ where: { runId } })
  return log && (log.details as unknown as RunDetails)
}
