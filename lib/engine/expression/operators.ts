// JSONata's operators, made exact on long numbers. A missing value reads as null.
import { isNumeric, type Numeric } from '../../json/exact'
import { textOf } from '../../json/stringify'
import { isEqual, isObject, type Json, listOf } from '../../json/value'
import { compareNumbers, type Decimal, fromDecimal, readsAsNumber, toDecimal } from './numbers'

export type Operand = Json | undefined
export type Operator = (a: Operand, b: Operand) => Operand

/** Negative, zero or positive; undefined if the two cannot be put in order. */
export function compare(a: Operand, b: Operand): number | undefined {
  if (typeof a === 'string' && typeof b === 'string') return a < b ? -1 : a > b ? 1 : 0
  return readsAsNumber(a) && readsAsNumber(b) ? compareNumbers(a, b) : undefined
}

export function equals(a: Operand, b: Operand): boolean {
  return isNumeric(a) || isNumeric(b) ? compare(a, b) === 0 : isEqual(a ?? null, b ?? null)
}

export function isTruthy(value: Operand): boolean {
  if (Array.isArray(value)) return value.some(isTruthy)
  if (isNumeric(value)) return compareNumbers(value, 0) !== 0
  return isObject(value) ? Object.keys(value).length > 0 : Boolean(value)
}

export function decimalOf(value: Json): Decimal {
  if (!readsAsNumber(value)) throw new Error(`${textOf(value).slice(0, 40)} is not a number`)
  return toDecimal(value)
}

function ordering(holds: (order: number) => boolean): Operator {
  return (a, b) => {
    if (a == null || b == null) return false
    const order = compare(a, b)
    if (order === undefined)
      throw new Error(`${textOf(a).slice(0, 40)} cannot be compared with ${textOf(b).slice(0, 40)}`)
    return holds(order)
  }
}

function arithmetic(calculate: (a: Decimal, b: Decimal) => Decimal): Operator {
  return (a, b): Numeric | null | undefined => {
    if (a === undefined || b === undefined) return undefined
    return a === null || b === null ? null : fromDecimal(calculate(decimalOf(a), decimalOf(b)))
  }
}

/** A quotient that never ends is cut to what a double holds beyond the dividend's own digits. */
function divide(a: Decimal, b: Decimal): Decimal {
  const quotient = a.dividedBy(b)
  const digits = Math.max(15, a.precision(true))
  return quotient.precision() > digits + 30 ? quotient.toSignificantDigits(digits) : quotient
}

export const OPERATORS: Record<string, Operator> = {
  '=': equals,
  '!=': (a, b) => !equals(a, b),
  '<': ordering((order) => order < 0),
  '<=': ordering((order) => order <= 0),
  '>': ordering((order) => order > 0),
  '>=': ordering((order) => order >= 0),
  '+': arithmetic((a, b) => a.plus(b)),
  '-': arithmetic((a, b) => a.minus(b)),
  '*': arithmetic((a, b) => a.times(b)),
  '/': arithmetic(divide),
  '%': arithmetic((a, b) => a.modulo(b)),
  '&': (a, b) => textOf(a ?? '') + textOf(b ?? ''),
  in: (a, b) => listOf(b).some((item) => equals(a, item)),
}
