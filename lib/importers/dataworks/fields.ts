// Query parameters, forms and JSON bodies, with their variables and credentials.
import { textOf } from '../../json/stringify'
import { isObject, type Json } from '../../json/value'
import type { Place } from '../../model/errors'
import { isCredentialInBody, isCredentialName } from '../credential-names'
import { slot } from '../templates'
import type { Context } from './context'
import { expressionOf, textTemplateOf } from './pieces'
import { UNQUOTED } from './read-json'
import { VARIABLE } from './variables'

export type Fields = Map<string, string[]>

/** Undefined if its escapes are not UTF-8. A `%` that escapes nothing stays. */
export function decode(text: string): string | undefined {
  try {
    return text.replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent)
  } catch {
    return undefined
  }
}

/** From `a=1&b=2`, or from an object. */
export function fieldsOf({ report, variables }: Context, given: Json, place: Place): Fields {
  const pairs: [string | undefined, string | undefined][] = isObject(given)
    ? Object.entries(given).flatMap(([name, value]) =>
        [value].flat().map((each): [string, string] => [name, textOf(each ?? '')]),
      )
    : textOf(given)
        .replace(/^\s*\?/, '')
        .split(/&(?:amp;)?/)
        .filter((entry) => entry.trim())
        .map((entry) => {
          const [name = '', ...value] = entry.split('=')
          return [decode(name.trim()), decode(value.join('='))]
        })
  const fields: Fields = new Map()
  for (const [name, value] of pairs) {
    if (name === undefined || value === undefined) report.omit(place, 'A parameter has %-escapes that are not UTF-8.')
    else if (hasFixedName({ report, variables }, name, place)) {
      const isSecret = value !== '' && isCredentialName(name)
      const values = fields.get(name) ?? []
      values.push(isSecret ? variables.secret(name, value, place) : variables.template(value, place))
      fields.set(name, values)
    }
  }
  return fields
}

export function objectOf(fields: Fields): Record<string, unknown> {
  return Object.fromEntries([...fields].map(([name, values]) => [name, values.length > 1 ? values : values[0]]))
}

export function jsonOf(context: Context, value: Json, place: Place, name = ''): Json {
  const { variables } = context
  if (Array.isArray(value)) return value.map((item) => jsonOf(context, item, place, name))
  if (isObject(value)) {
    const entries = Object.entries(value).filter(([key]) => hasFixedName(context, key, place))
    return Object.fromEntries(entries.map(([key, field]) => [key, jsonOf(context, field, place, key)]))
  }
  if (typeof value !== 'string' || value === '') return value
  if (value.startsWith(UNQUOTED)) return slot(`$json(${expressionOf(variables.pieces(value, place))})`)
  const isSecret = isCredentialInBody(name) || /^token$/i.test(name)
  return isSecret ? variables.secret(name, value, place) : textTemplateOf(variables.pieces(value, place))
}

function hasFixedName({ report }: Context, name: string, place: Place): boolean {
  const [variable] = VARIABLE.exec(name) ?? []
  if (variable) report.omit(place, `${variable} stands for the name of a parameter.`, 'Write the name out.')
  return !variable
}
