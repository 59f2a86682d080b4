// Functions on text and lists that JSONata lacks, or has in a form that does not suit values from an API.
import { createHash, createHmac } from 'node:crypto'
import { parseJson } from '../../json/parse'
import { stringifyJson, textOf } from '../../json/stringify'
import { isEqual, isObject, type Json, listOf } from '../../json/value'
import { parsePattern } from '../../model/syntax/pattern'
import { select } from '../select/select'
import { compareNumbers, readsAsNumber } from './numbers'
import type { Operand } from './operators'
import { boundedMatch } from './regex'

/** As numbers or instants where both are, else as text. */
function orderOf(a: Json, b: Json): number {
  if (readsAsNumber(a) && readsAsNumber(b)) return compareNumbers(a, b)
  const [first, second] = [textOf(a), textOf(b)]
  const areInstants = [first, second].every((text) => /^\d{4}-\d\d-\d\dT.*(Z|[+-]\d\d:?\d\d)$/.test(text))
  const gap = areInstants ? Date.parse(first) - Date.parse(second) : 0
  return Math.sign(gap || Number(first > second) - Number(first < second))
}

export function highestOf(values: Json[]): Json {
  return values.reduce((top, each) => (each !== null && (top === null || orderOf(each, top) > 0) ? each : top), null)
}

export const VALUE_FUNCTIONS = {
  /** Alone in a `{{ }}`, it keeps a value from being escaped: a path with its slashes, or a piece of XML. */
  raw: (value: Operand) => value,

  /** Text that is JSON as its value. Anything else stays as it is. */
  json(value: Operand) {
    try {
      return typeof value === 'string' ? parseJson(value) : value
    } catch {
      return value
    }
  },

  toJson: (value: Operand) => stringifyJson(value ?? null),

  jsonLines: (text: Operand) =>
    textOf(text ?? '')
      .split('\n')
      .filter((line) => line.trim())
      .map((line) => parseJson(line)),

  /** The values at a path in a list's first items, up to the first item that has none. */
  leading(list: Operand, path: Operand, limit: Operand) {
    const values = listOf(list)
      .slice(0, Number(limit ?? Infinity))
      .map((item) => select(item, textOf(path ?? '')) ?? null)
    return values.includes(null) ? values.slice(0, values.indexOf(null)) : values
  },

  /** Unlike `$not`, it takes 0, false and [0] as something. */
  isEmpty: (value: Operand) =>
    value == null || value === '' || ((Array.isArray(value) || isObject(value)) && Object.keys(value).length === 0),

  /** The characters of text, the elements of a list or the fields of an object. */
  size: (value: Operand) =>
    Array.isArray(value) || isObject(value) ? Object.keys(value).length : [...textOf(value ?? '')].length,

  /** Whether text has a piece, a list an element, or an object a field. */
  includes(whole: Operand, part: Operand) {
    if (Array.isArray(whole)) return whole.some((item) => isEqual(item, part ?? null))
    if (whole == null || part == null) return false
    return isObject(whole) ? Object.hasOwn(whole, textOf(part)) : textOf(whole).includes(textOf(part))
  },

  /** In hexadecimal. With a key, it is an HMAC. */
  hash(value: Operand, algorithm: Operand, key: Operand) {
    const name = textOf(algorithm ?? 'sha256')
    return (key == null ? createHash(name) : createHmac(name, textOf(key))).update(textOf(value ?? '')).digest('hex')
  },

  compare: (a: Operand, b: Operand) => (a == null || b == null ? null : orderOf(a, b)),
  highest: (list: Operand, more: Operand) => highestOf([...listOf(list), ...listOf(more)]),

  /** Whether the whole value matches a pattern that is given as text. */
  matches(value: Operand, pattern: Operand) {
    if (value == null) return false
    const { source, flags } = parsePattern(textOf(pattern ?? ''))
    const [whole, text] = [new RegExp(`(?:${source})(?![^])`, `${flags}y`), textOf(value)]
    return boundedMatch(whole, text, () => whole.test(text))
  },

  firstGroup(value: Operand, pattern: Operand) {
    const [search, text] = [parsePattern(textOf(pattern ?? '')), textOf(value ?? '')]
    return boundedMatch(search, text, () => search.exec(text)?.[1] ?? '')
  },

  replaceAll(value: Operand, pattern: Operand, replacement: Operand) {
    if (value == null) return value
    const [every, text] = [parsePattern(textOf(pattern ?? ''), 'g'), textOf(value)]
    return boundedMatch(every, text, () => text.replace(every, textOf(replacement ?? '')))
  },
}
