import type { JsonObject } from '../../json/value'
import { allCalls, isRead, makesRequest } from '../../model/all-calls'
import { InletError } from '../../model/errors'
import type { Sync } from '../../model/schema/source'
import type { Seen } from '../incremental/tracker'
import type { Position } from '../paginate/paginator'
import type { WalkCounts } from '../paginate/walk'

/** Which repetition of which top-level call a walk belongs to. */
export interface Trail {
  call: number
  item?: number
  /** A digest of all the items, since the index means nothing in another list. */
  items?: string
  window?: number
}

/** A place in a page of a top-level call. All before it is done with, child calls included. */
export interface Bookmark {
  trail: Trail
  position: Position
  /** As they were before this page. */
  counts: WalkCounts
  /** How many of the page's records are done, and whether its steps are too. */
  done: number
  isPageDone: boolean
  /** A digest of the records that must be the same when it is fetched again: all, or one batch of a streamed page. */
  records: string
  from: number
  to: number
  vars: JsonObject
  seen?: Seen
}

/** Thrown when a run cannot carry on from its bookmark after all. The message completes "because…". */
export class CannotResume extends InletError {
  constructor(reason: string) {
    super({ code: 'paging', message: reason })
  }
}

/** Why a sync can never carry on from a bookmark, if it cannot. */
export function obstacleToResuming(sync: Sync): string | undefined {
  const calls = allCalls(sync.calls).map(({ call }) => call)
  if (calls.some((call) => makesRequest(call) && !isRead(call))) return 'it sends requests with side effects'
  return calls.some(({ file }) => file && !(typeof file === 'object' && file.table)) ? 'it keeps raw files' : undefined
}
