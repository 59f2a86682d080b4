// Paging by `rows@next`. A script runs again for each page, so it is followed twice: for the first page, and for a later
// one. What differs between the two says how it pages.
import type { Place } from '../../model/errors'
import type { Paging } from './paging'
import { entriesOf, mergeRequests, type Request } from './request'
import { and, apply, casesOf, choose, or, present, withToken } from './script/logic'
import { argsOf, hasToken, isLeaf, Marks, partsOf, same, type Term, TOKEN } from './script/terms'

export interface Pass {
  request: Request
  uri: Term
  next: Term
}

export interface Scripted {
  paging: Paging
  request: Request
  /** One term for every page, from the first page's and a later one's. */
  merge(first: Term, later: Term): Term
}

const isWhole = (term: Term | undefined): term is string => typeof term === 'string' && /^-?\d{1,9}$/.test(term)

/** Undefined if Inlet cannot page in this way. */
export function scriptedPaging(first: Pass, later: Pass, place: Place): Scripted | undefined {
  const [now, then] = [outcomeOf(first.next, null), outcomeOf(later.next, TOKEN)]
  const counter = counterOf(now, then)
  const initial = counter ? String(counter.start) : initialOf(first.request, later.request)
  const standsFor = (b: Term, a: Term) =>
    initial === null ? a === null && isLeaf(b, 'token') : same(withToken(b, initial), a)
  const merge = (a: Term, b: Term) => (standsFor(b, a) ? b : choose(apply('first', initial), a, b))
  const request = mergeRequests(first.request, later.request, merge)
  const path = request.get('path') ?? null
  const isOneAddress =
    same(first.request.get('origin') ?? null, later.request.get('origin') ?? null) &&
    same(path, later.request.get('path') ?? null) &&
    (!hasToken(path) || Boolean(counter) || (Boolean(initial) && !new Marks().textOf(path).includes('?')))
  if (!isOneAddress) return byLink(first, later, now, then, place)

  const carriers = [...entriesOf(request, 'query'), ...entriesOf(request, 'param')].filter(([, , term]) =>
    hasToken(term),
  )
  const [key = '', name, term] = carriers[0] ?? []
  const param = carriers.length === 1 && isLeaf(term, 'token') ? name : undefined
  if (param) request.delete(key)
  const more = merge(now.when, then.when)
  const paging: Paging = counter
    ? { place, more, config: { type: 'page', param, start: unless(1, counter.start), step: unless(1, counter.step) } }
    : {
        place,
        more,
        from: merge(now.value, then.value),
        config: { type: 'cursor', param, initial: initial ?? undefined },
      }
  return { paging, request, merge }
}

const unless = (usual: number, value: number) => (value === usual ? undefined : value)

interface Outcome {
  when: Term
  value: Term
}

/** When `rows@next` names another page, and which. An empty or unchanged value ends the walk. */
function outcomeOf(next: Term, unchanged: Term): Outcome {
  const cases = casesOf(next).filter(([, value]) => value && !same(value, unchanged))
  const value = cases.reduceRight<Term>((rest, [when, each]) => (rest === null ? each : choose(when, each, rest)), null)
  const when = cases.reduce<Term>((any, [each]) => or(any, each), 'false')
  // A paginator ends by itself when there is no cursor.
  return { when: value && same(when, present(value)) ? 'true' : when, value }
}

function counterOf(now: Outcome, then: Outcome): { start: number; step: number } | undefined {
  const [a, b] = argsOf(then.value, 'add') ?? []
  const step = isLeaf(a, 'token') ? b : isLeaf(b, 'token') ? a : undefined
  const second = casesOf(now.value).at(0)?.[1]
  if (!isWhole(step) || Number(step) < 1 || !isWhole(second)) return undefined
  return { start: Number(second) - Number(step), step: Number(step) }
}

/** The text that the first request has where later ones have the token. */
function initialOf(first: Request, later: Request): string | null {
  for (const [key, term] of later) {
    const marks = new Marks()
    const [before = '', after, more] = marks.textOf(term).split(marks.textOf(TOKEN))
    const text = marks.textOf(first.get(key) ?? null)
    if (after === undefined || more !== undefined || first.get(key) == null) continue
    const middle = text.slice(before.length, text.length - after.length)
    if (before + middle + after === text && !middle.includes('\0')) return middle
  }
  return null
}

/** Each later page has a URL of its own, which is followed as a link. */
function byLink(first: Pass, later: Pass, now: Outcome, then: Outcome, place: Place): Scripted | undefined {
  const isOfUri = (key: string) => /^(origin|path|query )/.test(key)
  const differs = [...mergeRequests(first.request, later.request, (a, b) => String(same(a, b)))]
  if (differs.some(([key, isSame]) => isSame === 'false' && !isOfUri(key))) return undefined
  if (!same(now.value, then.value) || !same(now.when, then.when)) return undefined
  const [prefix, last, ...others] = partsOf(later.uri)
  const isPrefixed = typeof prefix === 'string' && isLeaf(last, 'token') && others.length === 0 && !prefix.includes('?')
  const isAsGiven = isPrefixed || isLeaf(later.uri, 'token')
  const paging = {
    place,
    config: { type: 'next-url', prefix: isPrefixed ? prefix : undefined },
    from: isAsGiven ? then.value : withToken(later.uri, then.value),
    more: isAsGiven ? then.when : and(then.when, present(then.value)),
  }
  return { paging, request: first.request, merge: (a, b) => choose(apply('first', null), a, b) }
}
