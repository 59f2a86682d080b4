import { isNumeric } from '../../json/exact'
import { stringifyJson, textOf } from '../../json/stringify'
import { type Json, listOf } from '../../json/value'
import { methodOf } from '../../model/all-calls'
import { InletError, placing } from '../../model/errors'
import type { RequestConfig } from '../../model/schema/request'
import type { Locate } from '../../model/source-file'
import { parseExpression, referencesOf } from '../../model/syntax/expression'
import { memo } from '../../model/syntax/memo'
import { parseTemplate, wholeExpression } from '../../model/syntax/template'
import type { Scope } from '../expression/evaluate'
import { asText, type Escape, render, renderJson, renderText } from '../expression/render'
import { type Address, encodeComponent, encodePairs, type Pairs } from './address'
import { mediaTypeOf, mergeHeaders, type RequestHeaders } from './message'

/** A call's request with its templates filled in, before the connection adds its own part. */
export interface Draft {
  method: string
  /** A path to append to the base URL, or a link that a server gave, with the address at which it was found. */
  target: { path: string; hasWrittenOrigin?: boolean; isRaw?: boolean } | { link: string; foundAt?: Address }
  query: Pairs
  /** Null takes away one of the connection's headers. */
  headers: Record<string, string | null>
  body?: string
}

export async function draftRequest(
  request: RequestConfig,
  shared: RequestHeaders,
  scope: Scope,
  locate: Locate,
): Promise<Draft> {
  const at = <T>(key: string, work: Promise<T>) => work.catch(placing(locate, key))
  const headers = await at('headers', renderHeaders(request.headers, scope))
  const draft: Draft = {
    method: methodOf(request),
    target: await at('path', renderTarget(request.path ?? '', scope)),
    query: await at('query', renderFields(request.query, scope)),
    headers,
  }
  const declared = mediaTypeOf(mergeHeaders(shared, headers))
  const withBody = (body: string, type: string, fits = Boolean(declared)): Draft => {
    const own = Object.keys(headers).some((name) => name.toLowerCase() === 'content-type')
    return { ...draft, body, headers: own || fits ? headers : { ...headers, 'content-type': type } }
  }
  if (request.json !== undefined) {
    return withBody(
      stringifyJson(await at('json', renderJson(request.json, scope))),
      'application/json',
      declared.includes('json'),
    )
  }
  if (request.form)
    return withBody(encodePairs(await at('form', renderFields(request.form, scope))), FORM, declared === FORM)
  if (request.body === undefined) return draft
  const type = declared || guessType(request.body)
  const escaped = escapeFor(type, request.body)
  const spell: Escape = (value, before, expression) => (isRaw(expression) ? asText : escaped)(value, before, expression)
  return withBody(await at('body', renderText(request.body, scope, spell)), type)
}

export const FORM = 'application/x-www-form-urlencoded'

export async function renderFields(fields: RequestConfig['query'], scope: Scope): Promise<Pairs> {
  const pairs: Pairs = []
  for (const [name, templates] of Object.entries(fields ?? {})) {
    for (const template of listOf(templates)) {
      for (const value of listOf(await render(template, scope))) pairs.push([name, textOf(value)])
    }
  }
  return pairs
}

export async function renderHeaders(headers: RequestConfig['headers'], scope: Scope): Promise<Draft['headers']> {
  const rendered: Draft['headers'] = {}
  for (const [name, template] of Object.entries(headers ?? {})) {
    const value = template === null ? null : await render(template, scope)
    rendered[name] = value === null ? null : headerValue(name, textOf(value))
  }
  return rendered
}

/** A header's text as the bytes that go on the wire. */
export function headerValue(name: string, text: string): string {
  const value = text.trim()
  if (/[^\t\x20-\x7e\x80-\uffff]/.test(value)) {
    const message = `The value of the header ${name} holds a line break or a control character.`
    throw new InletError({ code: 'template', message, fix: 'Remove it, or send the value in the query or the body.' })
  }
  return Buffer.from(value).toString('latin1')
}

async function renderTarget(path: string, scope: Scope): Promise<Draft['target']> {
  const [first] = parseTemplate(path)
  if (typeof first === 'object' && isRaw(first.expression))
    return { path: await renderText(path, scope, escapeInUrl), isRaw: true }
  const expression = wholeExpression(path)
  if (expression === undefined)
    return {
      path: await renderText(path, scope, escapeInUrl),
      hasWrittenOrigin: /^https?:/i.test(path) && hasWrittenOrigin(path),
    }
  const link = await render(path, scope)
  if (link === null && expression !== 'page') throw unfitForPath(expression, link)
  return expression.startsWith('params.')
    ? { path: textOf(link ?? ''), hasWrittenOrigin: /^https?:/i.test(textOf(link)) }
    : { link: textOf(link ?? '') }
}

/** Whether the host of a URL's template is settled by the file and its inputs, with no say for any response. */
export function hasWrittenOrigin(template: string): boolean {
  let written = ''
  for (const part of parseTemplate(template)) {
    if (/^https?:\/\/[^/?]*[/?]/i.test(written)) break
    if (typeof part === 'string') written += part
    else if (referencesOf(part.expression).some(({ root }) => root !== 'params' && root !== 'secrets')) return false
  }
  return true
}

const isRaw = memo(
  (expression) => expression.startsWith('$raw(') && parseExpression(expression).ast().type === 'function',
)
const NOT_ALLOWED_IN_URL = /[^\w!$&'()*+,./:;=?@~%-]+|%(?![\da-f]{2})/gi

const escapeInUrl: Escape = (value, before, expression) => {
  const text = textOf(value ?? '')
  if (isRaw(expression)) {
    if (typeof value === 'object' && !isNumeric(value) && !before.includes('?')) throw unfitForPath(expression, value)
    return text.replace(NOT_ALLOWED_IN_URL, encodeComponent)
  }
  // These would quietly ask for another resource: the whole list, or the level above.
  const unfit = typeof value === 'object' && /^[[{]/.test(text) ? true : before.endsWith('/') && /^\.{0,2}$/.test(text)
  if (unfit && !before.includes('?') && expression !== 'page') throw unfitForPath(expression, value)
  return encodeComponent(text)
}

function unfitForPath(expression: string, value: Json): InletError {
  const message = `{{ ${expression} }} is ${stringifyJson(value).slice(0, 80)}, which cannot be part of a path.`
  return new InletError({
    code: 'template',
    message,
    fix: 'Pick a single value, or skip such records with "when" or "filter".',
  })
}

export function guessType(body: string): string {
  if (/^\s*</.test(body)) return 'application/xml'
  return /^\s*(\[|\{(?!\{))/.test(body) ? 'application/json' : 'text/plain; charset=utf-8'
}

function escapeFor(type: string, body: string): Escape {
  if (wholeExpression(body) !== undefined) return asText
  if (type.includes('json')) return escapeInJson
  if (type.includes('xml')) return escapeInXml
  return type === FORM ? (value) => encodeComponent(textOf(value ?? '')) : asText
}

const escapeInJson: Escape = (value, before) => {
  const insideString = before.replace(/\\./gs, '').split('"').length % 2 === 0
  return insideString ? JSON.stringify(textOf(value ?? '')).slice(1, -1) : stringifyJson(value)
}

const XML_ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' }

const escapeInXml: Escape = (value, before) => {
  const text = textOf(value ?? '')
  const insideCdata = before.lastIndexOf('<![CDATA[') > before.lastIndexOf(']]>')
  return insideCdata
    ? text.replaceAll(']]>', ']]]]><![CDATA[>')
    : text.replace(/[&<>"']/g, (char) => XML_ENTITIES[char] as string)
}
