import type { Rules } from '../../model/schema/request'
import { parseDuration } from '../../model/syntax/duration'
import type { Context } from '../context'
import type { Reading } from '../decode/reader'
import { Reply } from '../decode/reply'
import type { Scope } from '../expression/evaluate'
import type { Connection, Drafter } from '../http/connection'
import { type HttpResponse, isSuccess } from '../http/message'
import { NetworkFault } from '../http/network-fault'
import { lull } from './lull'
import { type Expectations, judge, type Retry } from './verdict'
import { isQuotaSpent, quotaResetOf } from './waits'

const DEFAULT_RETRIES = 5
const FIRST_BACKOFF_MS = 250
const LONGEST_BACKOFF_MS = 60_000
// Waits that the API asked for use no retry, but an API that never stops asking must not hold a run for ever.
const MOST_FREE_WAITS = 10

// A request that waits for a sign-in must not multiply that sign-in's retries by its own.
const exhausted = new WeakSet<Error>()

export interface Policy extends Expectations {
  /** Whether a request that the server may have acted on can be sent again. */
  repeatable: boolean
  reading?: Reading
}

export interface Signals {
  sending: AbortSignal
  waiting: AbortSignal
}

export function timeoutOf({ timeout = '60s' }: Rules): number {
  return parseDuration(timeout)
}

/** Its temporary files go when the run ends, if not sooner. */
export async function openReply(response: HttpResponse, context: Context, reading: Reading = {}): Promise<Reply> {
  const reply = await Reply.open(response, context.masker, reading)
  for (const spool of response.body.spools) context.onClose(spool.closer)
  return reply
}

/** Sends a request until it has an acceptable reply, or the rules say to give up. */
export async function exchange(
  connection: Connection,
  drafter: Drafter,
  policy: Policy,
  scope: Scope,
  signals: Signals,
): Promise<Reply> {
  const { context, throttle, jar } = connection.parts
  const retries = context.watched ? 0 : (policy.rules.retries ?? DEFAULT_RETRIES)
  let failures = 0
  let freeWaits = 0
  for (;;) {
    let retry: Retry
    let crowdedOut = false
    try {
      const response = await connection.attempt(drafter, { timeout: timeoutOf(policy.rules), signal: signals.sending })
      if (response.wasCrowded && isSuccess(response.status)) await lull()
      const reply = await openReply(response, context, policy.reading)
      if (jar) reply.hideTokens()
      const verdict = await judge(reply, policy, scope)
      if (verdict.action === 'fail') throw verdict.error
      if (verdict.action !== 'retry') {
        if (isQuotaSpent(reply)) throttle.pauseUntil(quotaResetOf(reply) ?? 0, "the API's quota to be reset")
        reply.isIgnored = verdict.action === 'ignore'
        return reply
      }
      response.body.discard()
      retry = { ...verdict, harmless: verdict.harmless && !response.tookEffect }
      // Inlet's own look-ahead may be the cause, and the throttle has just cut it back.
      crowdedOut = response.wasCrowded && (reply.status === 429 || (reply.status === 503 && retries > 0))
    } catch (error) {
      if (!(error instanceof NetworkFault && error.passing) || exhausted.has(error)) throw error
      retry = { action: 'retry', error, harmless: !error.reached }
    }

    const { error, harmless, until } = retry
    if (!harmless && !policy.repeatable) {
      error.fix =
        'It was not sent again, because it may have had its effect. If that is safe, set "retries" on the call.'
      throw error
    }
    const isFree = (until !== undefined || crowdedOut) && freeWaits < (context.watched ? 1 : MOST_FREE_WAITS)
    if (isFree) freeWaits++
    else if (failures++ >= retries) {
      if (failures + freeWaits > 1) error.fix = `It was tried ${failures + freeWaits} times. ${error.fix}`
      exhausted.add(error)
      throw error
    }
    context.tally.retries++
    if (until !== undefined) throttle.pauseUntil(until, 'the time that the API asked for')
    const backoff =
      Math.min(FIRST_BACKOFF_MS * 2 ** Math.max(0, failures - 1), LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2)
    await context.waitUntil(
      Math.max(until ?? 0, Date.now() + backoff),
      until ? 'the time that the API asked for' : 'another try',
      signals.waiting,
    )
  }
}
