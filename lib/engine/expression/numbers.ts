import { Decimal as AnyDecimal } from 'decimal.js'
import { Exact, isNumeric, JSON_NUMBER, type Numeric, numberFromText } from '../../json/exact'
import { DEFERS, defer, isObject, type Json } from '../../json/value'

const MOST_DIGITS = 200
const SHORT_DECIMAL = /^-?[1-9]\d{0,8}\.\d{1,6}$/
export const Decimal = AnyDecimal.clone({ precision: MOST_DIGITS, toExpNeg: -MOST_DIGITS, toExpPos: MOST_DIGITS })
export type Decimal = AnyDecimal

export function toDecimal(value: Numeric | string): Decimal {
  return new Decimal(String(value))
}

/** A plain number if a double holds it without loss, and prints it with no exponent. */
export function fromDecimal(value: Decimal): Numeric {
  if (!value.isFinite()) throw new Error('the result is not a finite number')
  return numberFromText(value.toString())
}

/** Headers, CSV and XML carry numbers as text. */
export function readsAsNumber(value: unknown): value is Numeric | string {
  return isNumeric(value) || (typeof value === 'string' && JSON_NUMBER.test(value))
}

export function compareNumbers(a: Numeric | string, b: Numeric | string): number {
  return typeof a === 'number' && typeof b === 'number' ? Math.sign(a - b) : toDecimal(a).comparedTo(toDecimal(b))
}

/** The same value with `1.50` as a plain 1.5, so that only numbers too long for a double need special care. */
export function relax(value: Json): Json {
  if (typeof value !== 'object' || value === null) return value
  if (value instanceof Exact && SHORT_DECIMAL.test(value.text)) return Number(value.text)
  if (value instanceof Exact) return toDecimal(value).isFinite() ? fromDecimal(toDecimal(value)) : value
  if (!holdsExact(value)) return value
  if (Array.isArray(value)) return value.map(relax)
  if (DEFERS in value)
    return Object.keys(value).reduce((copy, key) => defer(copy, key, () => relax(value[key] ?? null)), {})
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, relax(field)]))
}

function holdsExact(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some(holdsExact)
  if (!isObject(value)) return value instanceof Exact
  if (DEFERS in value) return true
  for (const key in value) if (holdsExact(value[key])) return true
  return false
}
