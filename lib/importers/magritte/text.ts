// Text with {%variables%} and {{secrets}}, and expressions, as templates.
import { isNumeric, JSON_NUMBER, numberFromText } from '../../json/exact'
import { textOf } from '../../json/stringify'
import { isObject, type Json } from '../../json/value'
import { messageOf, type Place } from '../../model/errors'
import { isCredentialName } from '../credential-names'
import { identifierOf } from '../names'
import { invoke, literal, quote, slot } from '../templates'
import { type Context, read, refuse, type Shared } from './context'
import type { Expression, Value } from './schema/values'
import type { Kind, Write } from './variables'

export const PLACEHOLDER = /\{%\s*([^%{}\s][^%{}]*?)\s*%\}|\{\{\s*([\w.-]+)\s*\}\}/g

/** Fits a value for where it lands. `before` is the text in front of it. */
export type Fit = (expression: string, kind: Kind, before: string) => string

/** A list would otherwise repeat its parameter, or leave it out when empty. */
const asText: Fit = (expression, kind) => (kind === 'list' ? invoke('string', expression) : expression)

export const variablesIn = (text: string) => [...text.matchAll(PLACEHOLDER)].flatMap(([, name]) => name ?? [])
export const secretsIn = (text: string) => [...text.matchAll(PLACEHOLDER)].flatMap(([, , name]) => name ?? [])
export const isPlain = (text: string) => text.search(PLACEHOLDER) < 0

export function templateOf(context: Context, value: Value, place: Place, fit = asText): string {
  if (typeof value !== 'string') return textOf(expressionValueOf(context, value, place).value ?? '')
  let template = ''
  let done = 0
  for (const { 0: whole, 1: variable, 2: secret = '', index } of value.matchAll(PLACEHOLDER)) {
    const expression = variable ? read(context, variable, place) : `secrets.${identifierOf(secret)}`
    const kind = variable ? context.variables.kindOf(variable) : 'text'
    template += literal(value.slice(done, index), true) + slot(fit(expression, kind, value.slice(0, index)))
    done = index + whole.length
  }
  return template + literal(value.slice(done))
}

/** A number without its quotes, where they make no difference. */
export function shortest(template: string): Json {
  return JSON_NUMBER.test(template) && String(Number(template)) === template ? numberFromText(template) : template
}

export function mapText(value: Json, change: (text: string, key: string) => string, key = ''): Json {
  if (typeof value === 'string') return change(value, key)
  if (Array.isArray(value)) return value.map((item) => mapText(item, change, key))
  if (!isObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, mapText(field, change, name)]))
}

export function expressionValueOf(context: Context, expression: Expression, place: Place): { value: Json } & Write {
  if (expression.type === 'magritte-rest-literal-expression') {
    const { literalValue } = expression
    const isText = typeof literalValue === 'string' && isPlain(literalValue)
    const kind = isNumeric(literalValue) ? 'number' : Array.isArray(literalValue) ? 'list' : isText ? 'text' : 'any'
    return { value: mapText(literalValue, (text) => templateOf(context, text, place)), kind, place }
  }
  const { offset = [], formatString, timezone } = expression
  const zone = timezone === 'UTC' ? undefined : timezone
  checkCalendar(context, place, formatString, zone)
  const time = offset.reduce((time, period) => invoke('dateAdd', time, quote(period)), 'run.time')
  const spelled = invoke('formatDate', time, formatString && quote(formatString), zone && quote(zone))
  return { value: slot((formatString ?? zone) ? spelled : time), kind: 'text', place, zone }
}

/** Refuses a pattern or a time zone that could not spell a time. */
export function checkCalendar(shared: Shared, place: Place, format?: string, zone?: string): void {
  const calendar = shared.calendarOf(format, zone)
  // The calendar would spell the zone's id where Java has a name such as CET.
  if (zone?.includes('/') && format?.replace(/'[^']*'/g, '').includes('z')) {
    const fix = 'Write XXX for the offset, or VV for the id of the zone.'
    refuse(shared, place, `In "${format}", z is the name of the time zone, which is not known for ${zone}.`, fix)
  }
  try {
    if (calendar instanceof Error) throw calendar
    calendar?.spell(calendar.at(new Date(0)))
  } catch (error) {
    const isZone = zone !== undefined && /zone/i.test(messageOf(error))
    if (isZone) refuse(shared, place, `"${zone}" is not a time zone.`, 'Write one such as UTC, Europe/Paris or +01:00.')
    else
      refuse(
        shared,
        place,
        `"${format}" is not a date pattern: ${messageOf(error)}.`,
        "Write one such as yyyy-MM-dd'T'HH:mm:ss.",
      )
  }
}

/** Puts a secret in the place of a credential that is written out. The scheme of a header stays. */
export function hide({ credentials }: Shared, label: string, text: string): string {
  const [, scheme = '', value = ''] = /^((?:Bearer|Basic|Token) )?(.*)$/is.exec(text) ?? []
  return value && isPlain(value) ? `${scheme}{{${credentials.keep(label, value)}}}` : text
}

export function hideIfCredential(shared: Shared, name: string, text: string): string {
  return isCredentialName(name) ? hide(shared, name, text) : text
}

const FIELDS = [
  /("([\w-]+)"\s*:\s*")([^"\\]+)(?=")/g,
  /((?:^|[?&])([\w-]+)=)([^&#]+)/g,
  /(<(?:\w+:)?([\w-]+)>)([^<]+)/g,
]

/** The same, for the fields inside a URL or a body. */
export function hideFields(shared: Shared, text: string): string {
  const hideField = (_: string, lead: string, name: string, value: string) =>
    lead + hideIfCredential(shared, name, value)
  return FIELDS.reduce((result, field) => result.replace(field, hideField), text)
}
