// Translated values as the templates and conditions of a source.
import { textOf } from '../../../json/stringify'
import { isObject, type Json } from '../../../json/value'
import { literal, slot } from '../../templates'
import { all, any, bare, isNone, truthOf } from './logic'
import { isScalar, native, printed } from './text'
import type { Translation } from './translate'
import { codeOf, constant, isConstant, operand, type Value } from './value'

type Spell = (value: Value, before: string) => string

/** In a request, a name that is missing is an error, where Airbyte sends nothing. */
const orNull = (value: Value) => (value.gap === 'missing' ? `${operand(value)} ?? null` : codeOf(value))

export function textTemplate(value: Value, spell: Spell = orNull): string {
  const pieces = value.pieces ?? [printed(value)]
  return pieces.reduce(
    (text, piece, index) =>
      text +
      (isConstant(piece) ? literal(textOf(piece.constant ?? ''), index < pieces.length - 1) : slot(spell(piece, text))),
    '',
  )
}

/** Airbyte puts values in a URL unescaped, so one that may hold a slash may be several segments. */
export function pathTemplate(value: Value): string {
  const isWhole = (value.pieces?.length ?? 1) === 1
  return textTemplate(value, (piece, before) => {
    if (before.includes('?') || (!isWhole && (piece.isSegment || piece.kind === 'number'))) return orNull(piece)
    return `$raw(${piece.gap ? `${operand(bare(piece))} ?: ''` : codeOf(piece)})`
  })
}

export const bodyTemplate = (value: Value) => textTemplate(value, (piece) => `$raw(${orNull(piece)})`)

/** The value of a query parameter, a header or a form field. One that prints as nothing is not sent. */
export function fieldTemplate(given: Value): string | string[] | undefined {
  const read = typeof given.constant === 'string' || given.pieces ? native(given) : given
  if (Array.isArray(read.constant)) return read.constant.map((item) => textTemplate(constant(item)))
  if (given.constant === null || given.constant === '') return undefined
  if (
    /^\s*\[/.test(textOf(given.pieces?.[0]?.constant ?? '')) &&
    /\]\s*$/.test(textOf(given.pieces?.at(-1)?.constant ?? ''))
  )
    return textTemplate(read)
  const value = given.bare && / ''$/.test(given.code) ? given.bare : given
  const isOptionalSecret = value.gap === 'unset' && value.path?.root === 'secrets'
  const mayBeEmpty =
    value.kind === 'text' && !value.pieces && /''|\$(join|firstGroup|replace|substring)/.test(value.code)
  return isOptionalSecret || mayBeEmpty ? slot(`${operand(value)} ?: null`) : textTemplate(value)
}

/** A value that keeps its type, as in a JSON body. */
export function typedTemplate(value: Value, spell: Spell = orNull): Json {
  if (isConstant(value)) return escapedJson(value.constant)
  return value.pieces && value.pieces.length > 1 ? textTemplate(value, spell) : slot(spell(value, ''))
}

function escapedJson(value: Json): Json {
  if (typeof value === 'string') return literal(value)
  if (isScalar(value)) return value
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, escapedJson(each)]))
  return (value as Json[]).map(escapedJson)
}

/** Airbyte takes a condition as false if it prints as false, 0 or something empty. None is none of those. */
export function conditionOf({ value, needs }: Translation): Value {
  if (value.kind === 'boolean' && !value.gapIsNone) return guarded(value, needs)
  const read =
    typeof value.constant === 'string' && /^\s*false\s*$/.test(value.constant) ? constant(false) : native(value)
  return guarded(any(read, value.gapIsNone || value.gap === 'missing' ? isNone(value) : constant(false)), needs)
}

function guarded(test: Value, needs: Value[]): Value {
  const holdsOfNothing = /\$not|\$isEmpty|\$size|\$count|!=|= null|\?/.test(test.code)
  const deepest = needs.filter(({ code }) => !needs.some((other) => other.code.startsWith(`${code.slice(0, -1)}.`)))
  return holdsOfNothing && truthOf(test) === undefined ? all(...deepest, test) : test
}
