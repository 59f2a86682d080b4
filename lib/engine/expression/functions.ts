// Functions that replace JSONata's own where those would round a long number, and those that Inlet adds.

import type jsonata from 'jsonata'
import { isNumeric } from '../../json/exact'
import { textOf } from '../../json/stringify'
import { fieldOf, type Json, listOf } from '../../json/value'
import { DATE_FUNCTIONS } from '../dates/functions'
import { linksIn } from '../http/link-header'
import { Decimal, fromDecimal } from './numbers'
import { decimalOf, isTruthy, OPERATORS, type Operand } from './operators'
import { VALUE_FUNCTIONS } from './value-functions'

export type Implementation = (this: jsonata.Focus, ...args: Operand[]) => Operand | Promise<Operand>
/** With JSONata's signature, where the function may take its first argument from the context. */
export type Functions = Record<string, Implementation | [Implementation, signature: string]>

function ofNumber(calculate: (value: Decimal, option: Operand) => Decimal): Implementation {
  return (value, option) => (value == null ? value : fromDecimal(calculate(decimalOf(value), option)))
}

function ofNumbers(calculate: (a: Decimal, b: Decimal) => Decimal): (values: Operand) => Operand {
  return (values) => {
    const list = listOf(values).filter((value) => value !== null)
    return list.length === 0 ? undefined : fromDecimal(list.map(decimalOf).reduce((a, b) => calculate(a, b)))
  }
}

const sum = ofNumbers((a, b) => a.plus(b))

function toNumber(value: Operand): Operand {
  if (value == null) return value
  if (typeof value === 'boolean') return Number(value)
  return fromDecimal(
    typeof value === 'string' && /^[\d\s.+-]+$/.test(value) ? new Decimal(value.trim()) : decimalOf(value),
  )
}

function typeName(value: Operand): Operand {
  if (value === undefined) return undefined
  return value === null ? 'null' : isNumeric(value) ? 'number' : Array.isArray(value) ? 'array' : typeof value
}

function headerIn({ environment }: jsonata.Focus, name: string): Json {
  return fieldOf(fieldOf(environment.lookup('_response') as Json, 'headers'), name.toLowerCase()) ?? null
}

export const FUNCTIONS: Functions = {
  ...DATE_FUNCTIONS,
  ...VALUE_FUNCTIONS,
  string: [(value) => (value === undefined ? undefined : textOf(value)), '<x-b?:s>'],
  number: [toNumber, '<x-:x>'],
  type: typeName,
  // JSONata's own gives nothing for a missing field, so that neither `x` nor `$not(x)` would hold.
  not: [(value) => !isTruthy(value), '<x-:b>'],
  abs: [ofNumber((value) => value.abs()), '<x-:x>'],
  floor: [ofNumber((value) => value.floor()), '<x-:x>'],
  ceil: [ofNumber((value) => value.ceil()), '<x-:x>'],
  trunc: ofNumber((value) => value.trunc()),
  round: ofNumber((value, places) => value.toNearest(Decimal.pow(10, -Number(places ?? 0)), Decimal.ROUND_HALF_EVEN)),
  power: ofNumber((value, exponent) => value.pow(decimalOf(exponent ?? 1))),
  sum: (values) => (values === undefined ? undefined : (sum(values) ?? 0)),
  average: (values) => OPERATORS['/']?.(sum(values), listOf(values).filter((value) => value !== null).length),
  max: ofNumbers((a, b) => Decimal.max(a, b)),
  min: ofNumbers((a, b) => Decimal.min(a, b)),
  join: (values, separator) =>
    values === undefined
      ? undefined
      : listOf(values)
          .map((value) => textOf(value ?? ''))
          .join(textOf(separator ?? '')),
  header(name) {
    return headerIn(this, String(name))
  },
  link(relation) {
    const [found] = linksIn(textOf(headerIn(this, 'link') ?? ''), String(relation))
    return found && { ...Object.fromEntries(found.parameters), url: found.url }
  },
  eval() {
    throw new Error('$eval is not available, because text from an API must never run')
  },
}
