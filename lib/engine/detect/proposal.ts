// What the detector tells its callers. All of it is plain data.
import type { Json } from '../../json/value'
import type { KeyPath } from '../../model/errors'

/** Sets the value at a key path within the call. With no value, it removes the key. */
export interface Edit {
  path: KeyPath
  value?: Json
}

export interface Proposal {
  /** A few words, such as `/data` or `Cursor from /next_cursor, sent as "cursor"`. */
  summary: string
  /** One sentence for the user. */
  reason: string
  /** To be applied in order. Empty if the call needs no change. */
  edits: Edit[]
}

export interface Verdict {
  /**
   * `proved`: a further request showed that it works. `likely`: the response leaves little doubt.
   * `unsure`: the user should choose among the candidates. `none`: there is nothing to propose.
   */
  status: 'proved' | 'likely' | 'unsure' | 'none'
  /** One sentence for the user. */
  reason: string
  /** Present when the status is `proved` or `likely`. */
  proposal?: Proposal
  /** The other choices, best first. */
  candidates: Proposal[]
}

export interface Detection {
  records: Verdict
  /** `onePage` is set when one page holds everything. */
  paginate: Verdict & { onePage?: boolean }
  key: Verdict
  incremental: Verdict
  /** How many requests it took. */
  requests: number
}

export function sure(status: 'proved' | 'likely', proposal: Proposal, candidates: Proposal[] = []): Verdict {
  return { status, reason: proposal.reason, proposal, candidates }
}

export function unsure(reason: string, candidates: Proposal[]): Verdict {
  return { status: candidates.length > 0 ? 'unsure' : 'none', reason, candidates: candidates.slice(0, 5) }
}
