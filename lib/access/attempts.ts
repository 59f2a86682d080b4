import { InletError } from '../model/errors'
import { processWide } from '../system/process-wide'

const WINDOW_MS = 10 * 60_000
const FOR_ACCOUNT = 100
const FOR_PAIR = 10
// A whole team may share a proxy's address, so one that has failed this often is held tighter and not shut out.
const SUSPECT = { after: 100, forPair: 2, atOnce: 4 }

// Entries are in the order in which they end.
const counters = processWide('attempts', () => new Map<string, { count: number; checking: number; until: number }>())

function counterOf(key: string) {
  for (const [each, { until }] of counters) {
    if (until > Date.now()) break
    counters.delete(each)
  }
  const counter = counters.get(key) ?? { count: 0, checking: 0, until: Date.now() + WINDOW_MS }
  counters.set(key, counter)
  return counter
}

/**
 * Runs a check of a password, unless too many have failed. `address` is that of the socket. The tight limit is on the
 * pair, so that one machine's guesses do not lock the account for its owner on another.
 */
export async function limitAttempts<T>(email: string, address: string, check: () => Promise<T>): Promise<T> {
  const ofAddress = counterOf(`from ${address}`)
  const isSuspect = ofAddress.count >= SUSPECT.after
  if (isSuspect && ofAddress.checking >= SUSPECT.atOnce) throw tooMany('a moment')
  const limits = {
    [`from ${address} for ${email}`]: isSuspect ? SUSPECT.forPair : FOR_PAIR,
    [`for ${email}`]: FOR_ACCOUNT,
  }
  const own = Object.entries(limits).map(([key, limit]) => {
    const counter = counterOf(key)
    if (counter.count < limit) return counter
    throw tooMany(`${Math.ceil((counter.until - Date.now()) / 60_000)} min`)
  })
  own.push(ofAddress)
  // Counted first, so that guesses sent all at once are limited too.
  for (const counter of own) counter.count++
  ofAddress.checking++
  const result = await check().finally(() => ofAddress.checking--)
  for (const counter of own) counter.count--
  return result
}

const tooMany = (wait: string) =>
  new InletError({ code: 'busy', message: 'There have been too many wrong attempts.', fix: `Try again in ${wait}.` })
