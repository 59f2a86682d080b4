// The kinds of auth that send the same credential every time.

import { parseJson } from '../../json/parse'
import { stringifyJson } from '../../json/stringify'
import { isObject, type Json } from '../../json/value'
import { InletError } from '../../model/errors'
import type { AuthOf } from '../../model/schema/auth'
import { encodePairs, withQuery } from '../http/address'
import { withCookies } from '../http/cookies'
import { FORM, headerValue } from '../http/draft'
import { type HttpRequest, headerOf, mediaTypeOf, withHeaders } from '../http/message'
import type { Auth, AuthTools } from './auth'

export function basicCredentials(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`
}

export async function basic(config: AuthOf<'basic'>, { text, masker }: AuthTools): Promise<Auth> {
  const password = await text(config.password)
  const username = await text(config.username)
  const authorization = basicCredentials(username, password)
  // With no password, the user name is an API key.
  masker.add(password || username)
  masker.add(authorization.slice('Basic '.length))
  return { send: (request, send) => send(withHeaders(request, { authorization })) }
}

export async function bearer(config: AuthOf<'bearer'>, { text, masker }: AuthTools): Promise<Auth> {
  const token = (await text(config.token)).trim().replace(/^Bearer /i, '')
  masker.add(token)
  const authorization = headerValue('Authorization', `Bearer ${token}`)
  return { send: (request, send) => send(withHeaders(request, { authorization })) }
}

export async function apiKey(config: AuthOf<'apiKey'>, { text, masker }: AuthTools): Promise<Auth> {
  const value = (await text(config.value)).trim()
  masker.add(value)
  return { send: (request, send) => send(withCredential(request, config.in, config.name, value)) }
}

export function withCredential(
  request: HttpRequest,
  place: AuthOf<'apiKey'>['in'],
  name: string,
  value: string,
): HttpRequest {
  switch (place) {
    case 'header':
      return withHeaders(request, { [name]: headerValue(name, value) })
    case 'query':
      return { ...request, address: withQuery(request.address, [[name, value]]) }
    case 'cookie':
      return withCookies(request, { [name]: headerValue('Cookie', value) })
    case 'body':
      return withBodyField(request, name, value)
  }
}

function withBodyField(request: HttpRequest, name: string, value: string): HttpRequest {
  const type = mediaTypeOf(request.headers) || 'application/json'
  if (type === FORM) return { ...request, body: [request.body, encodePairs([[name, value]])].filter(Boolean).join('&') }
  const fields =
    type.includes('json') && (request.body ?? request.method !== 'GET') ? jsonIn(request.body ?? '{}') : null
  if (!isObject(fields)) {
    const message = `The key "${name}" goes in the body, but this request has no JSON object or form to put it in.`
    throw new InletError({
      code: 'auth',
      message,
      fix: 'Give the call a "json" or "form" body, or send the key elsewhere.',
    })
  }
  const typed = withHeaders(request, { 'content-type': headerOf(request.headers, 'content-type') ?? type })
  return { ...typed, body: stringifyJson({ ...fields, [name]: value }) }
}

function jsonIn(body: string): Json {
  try {
    return parseJson(body)
  } catch {
    return null
  }
}
