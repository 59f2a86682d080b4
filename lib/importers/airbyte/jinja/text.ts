// Values as Python prints them, and text as Airbyte reads it back.
import { isNumeric, JSON_NUMBER, numberFromText } from '../../../json/exact'
import { textOf } from '../../../json/stringify'
import { isObject, type Json } from '../../../json/value'
import { choose, orElse } from './logic'
import { parseJinja, type Syntax } from './parse'
import { spell } from './times'
import { call, constant, isConstant, NONE, operand, type Value } from './value'

const WORDS = new Map<string, Json>([
  ['True', true],
  ['False', false],
  ['None', null],
])

/** What `{{ value }}` prints. Where Python would print None, there is no value. */
export function printed(value: Value): Value {
  if (value.kind === 'time') return spell(value, '%Y-%m-%d %H:%M:%S.%f%:z')
  if (value.kind === 'date') return { ...value, kind: 'text' }
  if (value.kind !== 'boolean') return value
  const word = choose(value, constant('True'), constant('False'))
  return value.gap ? choose(call('isEmpty', 'boolean', value), NONE, word) : word
}

export function concatenate(values: Value[]): Value {
  const pieces: Value[] = []
  for (const piece of values.flatMap((value) => value.pieces ?? printed(value))) {
    const last = pieces.at(-1)
    const text = isConstant(piece) ? textOf(piece.constant ?? '') : undefined
    if (text === undefined)
      pieces.push(piece.gap === 'missing' ? { ...orElse(piece, constant('')), isSegment: piece.isSegment } : piece)
    else if (last && isConstant(last)) pieces[pieces.length - 1] = constant(`${last.constant}${text}`)
    else if (text !== '') pieces.push(constant(text))
  }
  const [first = constant('')] = pieces
  if (pieces.length <= 1 && first.kind === 'text') return first
  if (pieces.length === 1) return { ...call('string', 'text', first), pieces }
  return { code: pieces.map(operand).join(' & '), kind: 'text', isLoose: true, pieces }
}

/** Airbyte reads what a template printed as a Python literal, so "12" is a number and "['a']" a list. */
export function native(value: Value): Value {
  if (typeof value.constant === 'string') {
    const literal = literalIn(value.constant.trim())
    return literal === undefined ? value : constant(literal)
  }
  if (value.kind === 'time' || value.kind === 'date') return printed(value)
  const head = value.pieces?.[0]?.constant
  // In quotes, it is a Python string, which is how a manifest keeps digits as text.
  if ((head === '"' || head === "'") && value.pieces?.at(-1)?.constant === head)
    return { ...concatenate(value.pieces.slice(1, -1)), staysText: true }
  const fixed = value.spells?.format.replace(/%./g, '') ?? value.pieces?.map((each) => each.constant ?? '').join('')
  const staysText = /[^\d.]/.test(fixed ?? '') && !(typeof head === 'string' && /^\s*([[{]|-$)/.test(head))
  if (isConstant(value) || (value.kind ?? 'text') !== 'text' || staysText || value.staysText) return value
  return { ...call('json', undefined, value), gap: value.gap, gapIsNone: value.gapIsNone }
}

function literalIn(text: string): Json | undefined {
  if (JSON_NUMBER.test(text)) return numberFromText(text)
  if (!/^[[{'"]/.test(text)) return WORDS.get(text)
  try {
    const [syntax, ...more] = parseJinja(`{{ ${text} }}`)
    return syntax && more.length === 0 ? literalOf(syntax) : undefined
  } catch {
    return undefined
  }
}

function literalOf(syntax: Syntax): Json {
  if (syntax.type === 'ArrayLiteral') return syntax.value.map(literalOf)
  if (syntax.type === 'ObjectLiteral')
    return Object.fromEntries([...syntax.value].map(([key, value]) => [literalOf(key), literalOf(value)]))
  if (syntax.type === 'StringLiteral' || syntax.type === 'IntegerLiteral' || syntax.type === 'FloatLiteral')
    return syntax.value
  const word = syntax.type === 'Identifier' ? WORDS.get(syntax.value) : undefined
  if (word === undefined) throw new SyntaxError('not a literal')
  return word
}

export const isScalar = (value: Json) => isNumeric(value) || !(Array.isArray(value) || isObject(value))
