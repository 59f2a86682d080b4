import { setTimeout as sleep } from 'node:timers/promises'
import type { InletError } from '../../model/errors'
import type { Rules } from '../../model/schema/request'
import { parseDuration } from '../../model/syntax/duration'
import { Reply } from '../decode/reply'
import type { Connection } from '../http/connection'
import type { Draft } from '../http/draft'
import { NetworkFault } from '../http/network-fault'
import { type Expectations, judge } from './verdict'

const DEFAULT_RETRIES = 5
const DEFAULT_TIMEOUT = '60s'
const FIRST_BACKOFF_MS = 250
const LONGEST_BACKOFF_MS = 60_000

export interface Policy extends Expectations {
  rules: Rules
  /** Whether a request that the server may have acted on can be sent again. */
  repeatable: boolean
}

/** Sends a request until it has an acceptable reply, or the rules say to give up. */
export async function exchange(
  connection: Connection,
  draft: Draft,
  policy: Policy,
  signal: AbortSignal,
): Promise<Reply> {
  const { tally, masker } = connection.context
  const timeout = parseDuration(policy.rules.timeout ?? DEFAULT_TIMEOUT)
  const retries = policy.rules.retries ?? DEFAULT_RETRIES
  for (let failures = 0; ; failures++) {
    let fault: { error: InletError; refused: boolean }
    try {
      const reply = new Reply(await connection.attempt(draft, timeout, signal), masker)
      const verdict = judge(reply, policy)
      if (verdict.action === 'accept') return reply
      if (verdict.action === 'fail') throw verdict.error
      fault = verdict
    } catch (error) {
      if (!(error instanceof NetworkFault && error.passing)) throw error
      fault = { error, refused: !error.reached }
    }
    const { error, refused } = fault
    if (!refused && !policy.repeatable) {
      error.fix =
        'It was not sent again, because it may have had its effect. If that is safe, set "retries" on the call.'
      throw error
    }
    if (failures >= retries) {
      if (failures > 0) error.fix = `It was tried ${failures + 1} times. ${error.fix}`
      throw error
    }
    const wait = Math.min(FIRST_BACKOFF_MS * 2 ** failures, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2)
    tally.retries++
    tally.waitUntil(Date.now() + wait, 'trying again')
    await sleep(wait, undefined, { signal })
  }
}
