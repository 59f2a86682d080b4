// Most APIs ignore a name that they do not know, so one request can rule out many guesses.

/** Keeps a URL short. */
export const MOST_AT_ONCE = 48
/** Where guesses cannot be sent together. */
const MOST_ALONE = 6

export const MADE_UP = 'inlet_probe'

export interface Guess {
  /** Where in the request it goes. */
  path: string[]
}

/**
 * Gives the guesses that are worth a request of their own, in order. `isIgnored` sends several in one request, and says
 * whether the answer stayed the same.
 */
export async function* sift<T extends Guess>(
  guesses: T[],
  isIgnored: (some: Guess[]) => Promise<boolean>,
): AsyncGenerator<T> {
  async function* halve(some: T[], isKnownToCount = false): AsyncGenerator<T> {
    if (some.length === 1) return yield* some
    if (!isKnownToCount && (await isIgnored(some))) return
    const [first, second] = [some.slice(0, some.length >> 1), some.slice(some.length >> 1)]
    const isInFirst = !(await isIgnored(first))
    if (isInFirst) yield* halve(first, true)
    yield* halve(second, !isInFirst)
  }

  const [likeliest, ...others] = guesses
  if (!likeliest) return
  yield likeliest
  if (others.length <= 2) return yield* others
  const takesAnyName = await isIgnored([{ path: [...likeliest.path.slice(0, -1), MADE_UP] }])
  if (!takesAnyName) return yield* others.slice(0, MOST_ALONE)
  for (let at = 0; at < others.length; at += MOST_AT_ONCE) yield* halve(others.slice(at, at + MOST_AT_ONCE))
}
