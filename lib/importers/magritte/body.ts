// The body of a request, from the call's own and its source's.
import { FORM, guessType } from '../../engine/http/draft'
import { parseJson } from '../../json/parse'
import { stringifyJson } from '../../json/stringify'
import { isObject, type Json } from '../../json/value'
import type { Place } from '../../model/errors'
import { invoke } from '../templates'
import { type Context, refuse } from './context'
import type { Body } from './schema/values'
import { type Fit, hideFields, hideIfCredential, mapText, PLACEHOLDER, templateOf } from './text'

// A character of private use marks the placeholders that stood outside quotes while the text is read as JSON.
const BARE = '\ue000'

const isInsideString = (before: string) => before.replace(/\\./gs, '').split('"').length % 2 === 0

const fitJson: Fit = (expression, kind, before) =>
  isInsideString(before) || kind === 'number' || kind === 'list' ? expression : invoke('json', expression)
const fitString: Fit = (expression, kind) => (kind === 'text' ? expression : invoke('string', expression))
const fitRaw: Fit = (expression, kind) => (kind === 'number' ? expression : invoke('raw', expression))

/** `type` is the Content-Type, if the files give one. */
export function bodyKeysOf(
  context: Context,
  body: Body,
  place: Place,
  type?: string,
): { json: Json } | { body: string } {
  if (typeof body !== 'string')
    return {
      json: mapText(body, (text, key) => templateOf(context, hideIfCredential(context, key, text), place, fitString)),
    }
  const actual = (type ?? guessType(body.replace(PLACEHOLDER, '0'))).toLowerCase()
  const isEscaped = actual.includes('xml') || actual.startsWith(FORM)
  const fit = actual.includes('json') ? fitJson : isEscaped ? fitRaw : undefined
  return { body: templateOf(context, hideFields(context, body), place, fit) }
}

/** Two JSON objects become one, in which the call's fields win. */
export function mergeBodies(context: Context, shared: Body, own: Body, place: Place): Body {
  const [first, second] = [asJson(shared), asJson(own)]
  if (!isObject(first) || !isObject(second)) {
    const message = 'The call and its source both have a body, and they are not both JSON objects.'
    refuse(context, place, message, 'Write the whole body in the call, and none in the source.')
    return own
  }
  const merged = { ...first, ...second }
  const text = stringifyJson(merged)
  return text.includes(BARE) ? text.replace(/"\ue000([^"]*)"/g, '$1') : merged
}

function asJson(body: Body): Json | undefined {
  if (typeof body !== 'string') return body
  const quoted = body.replace(PLACEHOLDER, (placeholder, _variable, _secret, index: number) =>
    isInsideString(body.slice(0, index)) ? placeholder : `"${BARE}${placeholder}"`,
  )
  try {
    return parseJson(quoted)
  } catch {
    return undefined
  }
}
