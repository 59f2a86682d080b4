// Reads the `[item.attribute | formatter(arguments)]` parts of a value.
import type { Place } from '../../../model/errors'
import { isCredentialName } from '../../credential-names'
import { BY_HAND, tooMuch } from '../refusals'
import { asksIfPresent, ignoresValue, pipe } from './pipes'
import { checkSize, isLeaf, join, type Term } from './terms'

const MOST_DEPTH = 16
/** Any other bracket, such as that of a JSON array or of `value[0]`, is text. */
const OPENING = /\\[[\]]|\[(?=\s*(?:[\p{L}_|]|'[^']{0,2000}'\s*\|))(?!(?:true|false|null)\s*[,\]])/gu

export interface Names {
  /** `mayBeMissing` says that the script is ready for it to have no value. */
  read(name: string, mayBeMissing?: boolean): Term
}

export const unknown = (place: Place, message: string, fix = BY_HAND): Term => ({ op: 'unknown', message, fix, place })

export function interpolate(text: string, names: Names, place: Place, depth = 0): Term {
  if (depth > MOST_DEPTH) throw tooMuch(`Brackets are nested more than ${MOST_DEPTH} deep`, place)
  const opening = new RegExp(OPENING)
  const parts: Term[] = []
  let from = 0
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    checkSize(parts.push(text.slice(from, found.index)) * 10)
    if (found[0] === '[') {
      const end = indexOutside(text, ']', opening.lastIndex)
      if (end < 0) return unknown(place, 'A [ is never closed.', 'Close it, or write \\[ for the bracket itself.')
      parts.push(evaluate(text.slice(opening.lastIndex, end), names, place, depth + 1))
      opening.lastIndex = end + 1
    } else parts.push(found[0].slice(1))
    from = opening.lastIndex
  }
  return join(...parts, text.slice(from))
}

function evaluate(inside: string, names: Names, place: Place, depth: number): Term {
  const argumentOf = (text: string) =>
    interpolate(/^(['"]).*\1$/s.test(text) ? text.slice(1, -1).replace(/\\(['"])/g, '$1') : text, names, place, depth)
  const [head = '', ...formatters] = splitOutside(inside, '|')
  const pipes = formatters.map((text) => {
    const [, name = text, list = ''] = /^(\w+)\s*\((.*)\)$/s.exec(text) ?? []
    return { name: name.toLowerCase(), args: list.trim() ? splitOutside(list, ',').map(argumentOf) : [] }
  })
  const first = pipes[0]?.name ?? ''
  let value = argumentOf(head)
  if (!/^['"]/.test(head) && !ignoresValue(first)) {
    if (typeof value !== 'string') return unknown(place, 'The name of an attribute depends on the run.')
    const name = value
    value = names.read(name, asksIfPresent(first))
    if (value === null && !asksIfPresent(first) && !/rows@next$/i.test(name)) {
      const fix = `Set it with api:set. If the brackets are meant as text, write \\[ and \\].`
      return unknown(place, `Nothing sets [${name.slice(0, 60)}].`, fix)
    }
  }
  for (const { name, args } of pipes) {
    const [fallback] = args
    if (
      name === 'def' &&
      isLeaf(value, 'option') &&
      isCredentialName(value.name) &&
      typeof fallback === 'string' &&
      fallback
    )
      args[0] = { op: 'written', name: `${value.name}_default`, value: fallback }
    const result = pipe(value, name, args)
    if (result === undefined)
      return unknown(place, `The formatter ${name.slice(0, 40)}, as it is used here, has no counterpart in Inlet.`)
    value = result
  }
  return value
}

/** The first place of a character that is in no quotes, brackets or parentheses. */
function indexOutside(text: string, wanted: string, from: number): number {
  let [depth, quote] = [0, '']
  for (let at = from; at < text.length; at++) {
    const char = text[at] as string
    if (char === '\\') at++
    else if (quote) quote = char === quote ? '' : quote
    else if (char === wanted && depth === 0) return at
    else if (char === "'" || char === '"') quote = char
    else if (char === '[' || char === '(') depth++
    else if (char === ']' || char === ')') depth--
  }
  return -1
}

function splitOutside(text: string, separator: string): string[] {
  const parts: string[] = []
  let from = 0
  for (let at = indexOutside(text, separator, 0); at >= 0; at = indexOutside(text, separator, from)) {
    parts.push(text.slice(from, at).trim())
    from = at + 1
  }
  return [...parts, text.slice(from).trim()]
}
