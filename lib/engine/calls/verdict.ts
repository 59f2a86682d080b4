import { fieldOf } from '../../json/value'
import type { InletError } from '../../model/errors'
import type { Reply } from '../decode/reply'
import { isSuccess } from '../http/message'

/** What is to be done about a response. */
export type Verdict =
  | { action: 'accept' }
  | { action: 'fail'; error: InletError }
  | {
      action: 'retry'
      error: InletError /** The server did not act on it, so even a write may be sent again. */
      refused: boolean
    }

export interface Expectations {
  /** Statuses that are an answer, not a fault. */
  endStatuses: number[]
  needsBody: boolean
  loadsRecords: boolean
}

const ADVICE: Record<number, string> = {
  400: 'Check the query and the body against what the API says above.',
  401: 'Check "auth" and its secrets: they may be missing, mistyped or expired.',
  403: 'Check that the credentials in "auth" are allowed to read this.',
  404: 'Check "url" and "path".',
  405: 'Check "method".',
  407: 'Check the user name and password of "proxy".',
  415: 'Check the Content-Type, and whether the API wants "json" or "form".',
  429: 'Set "rateLimit" or a lower "concurrency", or raise "retries".',
}

export function judge(reply: Reply, expected: Expectations): Verdict {
  const { status } = reply
  if (expected.endStatuses.includes(status)) return { action: 'accept' }
  if (!isSuccess(status)) return judgeStatus(reply)
  if (expected.needsBody && reply.unreadable) {
    const error = reply.unreadable
    return error.code === 'limit' ? { action: 'fail', error } : { action: 'retry', error, refused: false }
  }
  if (expected.loadsRecords && reportsFailure(reply)) {
    const fix = 'Fix what the API reports. If such a response is in order, say what a failure looks like with "failIf".'
    return {
      action: 'fail',
      error: reply.failure('status', 'The API reported an error inside a successful response.', fix),
    }
  }
  return { action: 'accept' }
}

function judgeStatus(reply: Reply): Verdict {
  const { status } = reply
  const denied = status === 401 || status === 403
  const cause = denied
    ? 'The API refused the credentials.'
    : status >= 500
      ? 'The API failed.'
      : 'The API refused the request.'
  const fix =
    ADVICE[status] ??
    (status >= 500 ? 'Try again later, or raise "retries".' : 'Check the call against the documentation of the API.')
  const error = reply.failure(denied ? 'auth' : 'status', cause, fix)
  return status === 408 || status === 429 || status >= 500
    ? { action: 'retry', error, refused: status === 429 }
    : { action: 'fail', error }
}

/** GraphQL's `errors` and Slack's `ok: false`. */
function reportsFailure({ body }: Reply): boolean {
  const errors = fieldOf(body, 'errors')
  return (
    fieldOf(body, 'ok') === false ||
    (Array.isArray(errors) && errors.some((error) => fieldOf(error, 'message') !== undefined))
  )
}
