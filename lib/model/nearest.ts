import { distance } from 'fastest-levenshtein'

function nearest(word: string, candidates: readonly string[]): string | undefined {
  const cost = (candidate: string) => distance(word.toLowerCase(), candidate.toLowerCase())
  return candidates.toSorted((a, b) => cost(a) - cost(b))[0]
}

/** The fix for a name that is not one of `candidates`. */
export function suggest(word: string, candidates: readonly string[]): string {
  const best = nearest(word, candidates)
  if (best === undefined) return 'None is defined.'
  const close = distance(word.toLowerCase(), best.toLowerCase()) <= Math.max(2, word.length / 2)
  return close ? `Did you mean "${best}"?` : `The nearest is "${best}", of: ${candidates.slice(0, 40).join(', ')}.`
}
