import * as z from 'zod'
import { Exact } from '../../../json/exact'
import { isObject } from '../../../json/value'
import { json, parsedBy } from '../../../model/schema/values'
import { parseDuration } from '../../../model/syntax/duration'
import { parsePeriod } from '../../../model/syntax/period'
import { translatePattern } from '../java-pattern'

const asText = (value: unknown) =>
  typeof value === 'number' || typeof value === 'boolean' || value instanceof Exact ? String(value) : value

export const text = z.preprocess(asText, z.string())
export const name = z.preprocess(asText, z.string().min(1))
export const flag = z.preprocess(
  (value) => (typeof value === 'string' && /^(true|false)$/i.test(value) ? /true/i.test(value) : value),
  z.boolean(),
)
export const integer = (least = Number.MIN_SAFE_INTEGER) =>
  z.preprocess((value) => (/^-?\d+$/.test(String(asText(value))) ? Number(String(value)) : value), z.int().min(least))

/** `8 seconds` is `8s`. */
const shortDuration = (value: unknown) =>
  String(asText(value))
    .replace(/^0$/, '0s')
    .replace(/ ?milli(second)?s?$/i, 'ms')
    .replace(/ ?(sec(ond)?|min(ute)?|hour|day)s?$/i, (unit) => unit.trim().charAt(0).toLowerCase())

export const duration = z.preprocess(shortDuration, parsedBy(parseDuration))
export const period = z.preprocess(asText, parsedBy(parsePeriod))
export const pattern = z.preprocess(
  asText,
  parsedBy((java) => translatePattern(java)),
)

/** A list, or its one element alone. */
export const oneOrMore = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (value === undefined || Array.isArray(value) ? value : [value]), z.array(item))

export const expression = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('magritte-rest-datetime-expression'),
    offset: oneOrMore(period).optional(),
    timezone: name.optional(),
    formatString: name.optional(),
  }),
  z.strictObject({ type: z.literal('magritte-rest-literal-expression'), literalValue: json }),
])

/** Text with `{%variables%}` and `{{secrets}}`, or an expression. */
export const value = z.union([text, expression])
export const fields = z.record(z.string(), z.union([text, expression, z.array(text)]))
export const headers = z.record(z.string(), value)
export const body = z.union([text, z.array(json), z.record(z.string(), json)])

const asLiteral = (given: unknown) =>
  isObject(given) && 'type' in given ? given : { type: 'magritte-rest-literal-expression', literalValue: given }

/** Initial values. One that is not an expression stands for itself. */
export const variables = z.record(z.string(), z.preprocess(asLiteral, expression))

export type Expression = z.output<typeof expression>
export type Value = z.output<typeof value>
export type Fields = z.output<typeof fields>
export type Body = z.output<typeof body>
export type InitialValues = z.output<typeof variables>
