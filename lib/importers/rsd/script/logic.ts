// Builds terms, and works out at once whatever does not depend on the run. A test is `true`, `false` or a formula.
import { type FormatterName, formatterOf } from './formatters'
import { argsOf, compound, isCompound, isLeaf, join, partsOf, same, type Term } from './terms'

export function apply(name: FormatterName, ...args: Term[]): Term {
  const isKnown = args.every((arg) => arg === null || typeof arg === 'string')
  const known = isKnown ? formatterOf(name)?.fold?.(...args.map((arg) => arg ?? '')) : undefined
  return known === undefined ? compound(name, args) : join(String(known))
}

const isTest = (term: Term) =>
  term === 'true' || term === 'false' || (isCompound(term) && formatterOf(term.name)?.isTest === true)

export function not(test: Term): Term {
  if (typeof test === 'string') return String(test !== 'true')
  return argsOf(test, 'not')?.[0] ?? compound('not', [test])
}

export function and(a: Term, b: Term): Term {
  if (a === 'false' || b === 'false') return 'false'
  return a === 'true' || same(a, b) ? b : b === 'true' ? a : compound('and', [a, b])
}

export function or(a: Term, b: Term): Term {
  if (a === 'true' || b === 'true' || same(a, not(b))) return 'true'
  return a === 'false' || same(a, b) ? b : b === 'false' ? a : compound('or', [a, b])
}

/** Whether a value is there, and not empty. */
export function present(term: Term): Term {
  if (term === null || typeof term === 'string') return String(Boolean(term))
  const choice = argsOf(term, 'choice')
  if (choice) return choose(choice[0], present(choice[1]), present(choice[2]))
  const isSure = (part: Term) => typeof part === 'string' || isLeaf(part, 'token') || isLeaf(part, 'written')
  return partsOf(term).some(isSure) ? 'true' : not(compound('absent', [term]))
}

export function equal(a: Term, b: Term, ignoreCase = false): Term {
  if (a === '' || b === '') return not(present(a || b))
  if (typeof a === 'string' && typeof b !== 'string') return equal(b, a, ignoreCase)
  // A response's `true` is `True` in many scripts.
  const isFlag = typeof b === 'string' && /^(true|false)$/i.test(b)
  if (isFlag && isTest(a)) return /^t/i.test(b) ? a : not(a)
  return ignoreCase || isFlag ? apply('equals', lower(a), lower(b)) : apply('equals', a, b)
}

const lower = (term: Term) => apply('folded', term)

export const truthOf = (term: Term) => equal(term, 'true')

export function choose(test: Term, yes: Term, no: Term): Term {
  if (typeof test === 'string') return test === 'true' ? yes : no
  const opposite = argsOf(test, 'not')
  if (opposite) return choose(opposite[0], no, yes)
  const [a, b] = [branchOf(yes, test, 1), branchOf(no, test, 2)]
  if (same(a, b)) return a
  if (isTest(a) && isTest(b)) return or(and(test, a), and(not(test), b))
  if (!a && same(test, not(present(b)))) return b
  // Text that each of ten conditions adds to would otherwise double ten times.
  const [restOfA, restOfB] = [after(b, a), after(a, b)]
  if (restOfA !== undefined) return join(b, compound('choice', [test, restOfA, '']))
  if (restOfB !== undefined) return join(a, compound('choice', [test, '', restOfB]))
  return compound('choice', [test, a, b])
}

function branchOf(term: Term, test: Term, side: 1 | 2): Term {
  const choice = argsOf(term, 'choice')
  return choice && same(choice[0], test) ? choice[side] : term
}

/** What a URL or a body has after `start`, if it was made by adding to that. */
function after(start: Term, whole: Term): Term | undefined {
  const [head, parts] = [partsOf(start), partsOf(whole)]
  const [last, there] = [head.at(-1), parts[head.length - 1]]
  if (last === undefined || there === undefined || !head.some((part) => typeof part === 'string' && /\W/.test(part)))
    return undefined
  if (!head.slice(0, -1).every((part, at) => same(part, parts[at] ?? null))) return undefined
  const rest = parts.slice(head.length)
  if (typeof last !== 'string' || typeof there !== 'string') return same(last, there) ? join(...rest) : undefined
  return there.startsWith(last) && /^[&?/,]/.test(there.slice(last.length))
    ? join(there.slice(last.length), ...rest)
    : undefined
}

/** Each value that a term may have, with the test under which it does. */
export function casesOf(term: Term, when: Term = 'true'): [when: Term, value: Term][] {
  const choice = argsOf(term, 'choice')
  if (!choice) return [[when, term]]
  return [...casesOf(choice[1], and(when, choice[0])), ...casesOf(choice[2], and(when, not(choice[0])))]
}

export function withToken(term: Term, token: Term): Term {
  if (isLeaf(term, 'token')) return token
  if (!isCompound(term)) return term
  const args = term.args.map((arg) => withToken(arg, token)) as [Term, Term, Term]
  const rebuild = new Map<string, (...args: [Term, Term, Term]) => Term>([
    ['join', join],
    ['choice', choose],
    ['not', not],
    ['and', and],
    ['or', or],
    ['absent', (value) => not(present(value))],
  ]).get(term.name)
  return rebuild ? rebuild(...args) : apply(term.name as FormatterName, ...args)
}
