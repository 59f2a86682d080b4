// What a script computes, as far as it is known before any request: text, nothing (null), or a formula.
import type { Place } from '../../../model/errors'
import { tooMuch } from '../refusals'

export type Term = string | null | Leaf | Compound

export type Leaf =
  /** The value of `rows@next` with which a later page is asked for. It is never empty. */
  | { op: 'token' }
  | { op: 'now' }
  | { op: 'option' | 'input'; name: string }
  /** A credential that the file spells out. */
  | { op: 'written'; name: string; value: string }
  | { op: 'field'; step: number; path: string }
  /** The current row of a call, or the current value of a loop. */
  | { op: 'row' | 'item'; step: number }
  /** What has no counterpart. It is reported only if a request or a column depends on it. */
  | { op: 'unknown'; message: string; fix: string; place: Place }

export interface Compound {
  op: 'compound'
  /** `join`, `choice` (test, then, else) or a formatter. */
  name: string
  args: Term[]
  size: number
  depth: number
}

const MOST_SIZE = 200_000
const MOST_DEPTH = 100

export const TOKEN: Term = { op: 'token' }

export const isLeaf = <Op extends Leaf['op']>(term: Term | undefined, op: Op): term is Leaf & { op: Op } =>
  typeof term === 'object' && term?.op === op

export const isCompound = (term: Term | undefined): term is Compound =>
  typeof term === 'object' && term?.op === 'compound'

/** The arguments of a term, if it is of that kind. */
export const argsOf = (term: Term | undefined, name: string) =>
  isCompound(term) && term.name === name ? (term.args as [Term, Term, Term]) : undefined

export const sizeOf = (term: Term) => (typeof term === 'string' ? term.length : isCompound(term) ? term.size : 20)

/** A script that doubles a value a few dozen times would otherwise fill the memory. */
export function checkSize(size: number, depth = 0): void {
  if (size > MOST_SIZE || depth > MOST_DEPTH) throw tooMuch('A value that the script builds is too large')
}

export function compound(name: string, args: Term[]): Compound {
  const size = args.reduce((sum: number, arg) => sum + sizeOf(arg), 20)
  const depth = 1 + args.reduce((most: number, arg) => Math.max(most, isCompound(arg) ? arg.depth : 0), 0)
  checkSize(size, depth)
  return { op: 'compound', name, args, size, depth }
}

export const same = (a: Term, b: Term) =>
  a === b || (sizeOf(a) === sizeOf(b) && JSON.stringify(a) === JSON.stringify(b))

export const partsOf = (term: Term): Term[] => argsOf(term, 'join') ?? (term ? [term] : [])

export function join(...terms: Term[]): Term {
  checkSize(terms.reduce((sum: number, term) => sum + sizeOf(term), 0))
  const parts: Term[] = []
  for (const part of terms.flatMap(partsOf)) {
    const last = parts.at(-1)
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part
    else parts.push(part)
  }
  return parts.length > 1 ? compound('join', parts) : (parts[0] ?? '')
}

export function has(term: Term, test: (term: Term) => boolean): boolean {
  return test(term) || (isCompound(term) && term.args.some((arg) => has(arg, test)))
}

export const hasToken = (term: Term) => has(term, (each) => isLeaf(each, 'token'))
/** Whether it is the same for every request of a run. */
export const isSettled = (term: Term) =>
  !has(term, (each) => isLeaf(each, 'token') || isLeaf(each, 'field') || isLeaf(each, 'item'))

/** Lets a term be cut up as text: each of its formulas becomes a mark that holds no punctuation. */
export class Marks {
  private readonly terms: Term[] = []
  private readonly indexes = new Map<string, number>()

  textOf(term: Term): string {
    return partsOf(term)
      .map((part) => {
        if (typeof part === 'string') return part
        const key = JSON.stringify(part)
        if (!this.indexes.has(key)) this.indexes.set(key, this.terms.push(part) - 1)
        return `\0${this.indexes.get(key)}\0`
      })
      .join('')
  }

  termOf(text: string, spell = (text: string) => text): Term {
    return join(...text.split('\0').map((part, at) => (at % 2 ? (this.terms[Number(part)] ?? null) : spell(part))))
  }
}
