// What a piece of Jinja becomes: an Inlet expression, with what is known of its value.
import { stringifyJson } from '../../../json/stringify'
import { isObject, type Json } from '../../../json/value'
import { invoke, quote } from '../../templates'
import { Unsupported } from '../refusal'

const LONGEST_CODE = 50_000

/** A `time` and a `date` are Python's objects, held as ISO 8601 text. A `period` is an ISO 8601 duration. */
export type Kind = 'text' | 'number' | 'boolean' | 'list' | 'object' | 'time' | 'date' | 'period'

export interface Value {
  /** Empty for a namespace such as `config`, of which only the fields exist at run time. */
  code: string
  kind?: Kind
  constant?: Json
  /** It needs brackets beside an operator. */
  isLoose?: boolean
  /** How it may have no value: absent from the data, null, or a setting that was left empty. */
  gap?: 'missing' | 'null' | 'unset'
  /** Jinja tells None from Undefined. This says that having no value is None, as after `.get`. */
  gapIsNone?: boolean
  /** The same without a default that is empty, which makes no difference to a test or to a further `.get`. */
  bare?: Value
  /** Set if it only reads a field. */
  path?: { root: string; keys: string[] }
  /** The fields that are known without reading data. */
  fields?(key: string): Value | undefined
  /** The pieces of joined text. */
  pieces?: Value[]
  /** The time that this spells, and in which Python format. */
  spells?: { time: Value; format: string }
  isUtc?: boolean
  /** It is text that never reads as a number, a list or the like. */
  staysText?: boolean
  /** It has no slash, so that it is one segment of a path. */
  isSegment?: boolean
}

export const NONE: Value = { code: 'null', constant: null, gap: 'null', gapIsNone: true }
export const UNDEFINED: Value = { code: 'null', constant: null, gap: 'null' }

export const isConstant = (value: Value): value is Value & { constant: Json } => value.constant !== undefined

export function constant(value: Json): Value {
  if (value === null) return NONE
  if (typeof value === 'string') return { code: quote(value), kind: 'text', constant: value }
  const kind = Array.isArray(value)
    ? 'list'
    : isObject(value)
      ? 'object'
      : typeof value === 'boolean'
        ? 'boolean'
        : 'number'
  return { code: stringifyJson(value), kind, constant: value }
}

/** A name of Inlet's, such as `record` or `response.body`. */
export const named = (code: string, more?: Partial<Value>): Value => ({ code, path: { root: code, keys: [] }, ...more })

export function namespace(fields: Record<string, Value | (() => Value)>): Value {
  const read = (key: string) => (Object.hasOwn(fields, key) ? fields[key] : undefined) ?? UNDEFINED
  return {
    code: '',
    ...(Object.keys(fields).length === 0 && constant({})),
    fields(key) {
      const field = read(key)
      return typeof field === 'function' ? field() : field
    },
  }
}

export function codeOf({ code }: Value): string {
  if (code === '') throw new Unsupported('A template uses a whole object of which Inlet has only the fields.')
  return bounded(code)
}

/** With `{% set %}`, a few lines can double a value again and again. */
export function bounded(code: string): string {
  if (code.length > LONGEST_CODE) throw new Unsupported('A template grows too long when it is written out.')
  return code
}

export const operand = (value: Value) => (value.isLoose ? `(${codeOf(value)})` : codeOf(value))

/** Most functions and operators give nothing for nothing. */
const gapOf = (...values: (Value | undefined)[]): Value['gap'] =>
  values.some((value) => value?.gap) ? 'missing' : undefined

export function call(name: string, kind: Kind | undefined, ...args: (Value | undefined)[]): Value {
  return { code: invoke(name, ...args.map((each) => each && codeOf(each))), kind, gap: gapOf(...args) }
}

export function infix(left: Value, operator: string, right: Value, kind?: Kind): Value {
  const gap = kind === 'boolean' ? undefined : gapOf(left, right)
  return { code: `${operand(left)} ${operator} ${operand(right)}`, kind, isLoose: true, gap }
}

export function textIn(value: Value | undefined, what: string): string {
  if (typeof value?.constant === 'string') return value.constant
  throw new Unsupported(`${what} must be fixed text.`)
}
