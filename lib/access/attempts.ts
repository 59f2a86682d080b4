import { InletError } from '../model/errors'

const WINDOW_MS = 10 * 60_000

// Entries are in the order in which they end.
const shared = globalThis as { inletAttempts?: Map<string, { count: number; until: number }> }

function counterOf(key: string) {
  shared.inletAttempts ??= new Map()
  const counters = shared.inletAttempts
  for (const [each, { until }] of counters) {
    if (until > Date.now()) break
    counters.delete(each)
  }
  const counter = counters.get(key) ?? { count: 0, until: Date.now() + WINDOW_MS }
  counters.set(key, counter)
  return counter
}

/**
 * Runs a check of a password, unless too many have failed. `address` is that of the socket. The tight limit is on the
 * pair, so that one machine's guesses do not lock the account for its owner on another.
 */
export async function limitAttempts<T>(email: string, address: string, check: () => Promise<T>): Promise<T> {
  const limits = { [`from ${address}`]: 100, [`from ${address} for ${email}`]: 10, [`for ${email}`]: 100 }
  const counters = Object.entries(limits).map(([key, limit]) => {
    const counter = counterOf(key)
    if (counter.count < limit) return counter
    throw new InletError({
      code: 'busy',
      message: 'There have been too many wrong attempts.',
      fix: `Try again in ${Math.ceil((counter.until - Date.now()) / 60_000)} min.`,
    })
  })
  // Counted first, so that guesses sent all at once are limited too.
  for (const counter of counters) counter.count++
  const result = await check()
  for (const counter of counters) counter.count--
  return result
}
