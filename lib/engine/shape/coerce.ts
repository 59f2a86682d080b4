import { isNumeric } from '../../json/exact'
import { textOf } from '../../json/stringify'
import type { Json } from '../../json/value'
import { InletError, messageOf } from '../../model/errors'
import type { ColumnType } from '../../model/schema/table'
import { loadCalendar } from '../dates/load'
import { Decimal } from '../expression/numbers'
import { temporalTypeOf } from './temporal'
import { numberTypeOf } from './types'

/** A value as its column's declared type will read it, or undefined if it does not fit. */
export type Coerce = (value: NonNullable<Json>) => Json | undefined

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,6})?$/i

/** Values are checked here and not by Postgres's cast, so that a misfit is found at once, with its record. */
export async function coercerFor(type: ColumnType, format?: string, timezone?: string): Promise<Coerce> {
  if (type === 'jsonb') return (value) => value
  if (type === 'text') return textOf
  const read =
    type === 'boolean'
      ? toBoolean
      : type === 'bigint'
        ? toBigint
        : type === 'numeric'
          ? toNumeric
          : await timeReader(type, format, timezone)
  return (value) => {
    if (typeof value === 'object' && !isNumeric(value)) return undefined
    const text = String(value).trim()
    return text === '' ? null : read(text)
  }
}

function toBoolean(text: string): boolean | undefined {
  return /^(true|t|yes|y|1)$/i.test(text) ? true : /^(false|f|no|n|0)$/i.test(text) ? false : undefined
}

function toNumeric(text: string): string | undefined {
  return NUMBER.test(text) && numberTypeOf(text.replace('+', '')) !== 'text' ? text : undefined
}

function toBigint(text: string): string | undefined {
  if (/^-?\d{1,18}$/.test(text)) return text
  const number = NUMBER.test(text) ? new Decimal(text) : undefined
  return number?.isInteger() && number.abs().lt(1e19) && numberTypeOf(number.toFixed()) === 'bigint'
    ? number.toFixed()
    : undefined
}

const PATTERNS = {
  date: 'uuuu-MM-dd',
  timestamp: "uuuu-MM-dd'T'HH:mm:ss.SSSSSS",
  timestamptz: "uuuu-MM-dd'T'HH:mm:ss.SSSSSSxxx",
}

/** A time with no offset is in `timezone`, by default UTC. That is also the clock of a `timestamp` made from an instant. */
async function timeReader(
  type: keyof typeof PATTERNS,
  format?: string,
  timezone?: string,
): Promise<(text: string) => string | undefined> {
  const [input, output] = await Promise.all([
    loadCalendar(format, timezone),
    loadCalendar(PATTERNS[type], type === 'timestamp' ? (timezone ?? 'UTC') : timezone),
  ]).catch((error) => {
    throw new InletError({
      code: 'invalid_source',
      message: `The date format ${format} cannot be used: ${messageOf(error)}.`,
      fix: 'Write a Java pattern, such as yyyy-MM-dd.',
    })
  })
  return (text) => {
    if (format === undefined && temporalTypeOf(text) === type) return text
    try {
      const spelled = output.spell(input.parse(text))
      return temporalTypeOf(spelled) === type ? spelled : undefined
    } catch {
      return undefined
    }
  }
}
