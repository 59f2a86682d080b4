import { encodeComponent } from '../../../engine/http/address'
import { FORM, guessType } from '../../../engine/http/draft'
import { stringifyJson } from '../../../json/stringify'
import { isObject, type Json } from '../../../json/value'
import { methodOf } from '../../../model/all-calls'
import type { PlacedConnection } from '../../../model/connections'
import type { KeyPath } from '../../../model/errors'
import type { Call } from '../../../model/schema/call'
import { parseTemplate, wholeExpression } from '../../../model/syntax/template'
import { type Draft, plain, setting } from './draft'

type Entry = [name: string, template: string, path: KeyPath]
type Fields = Record<string, string | string[] | null> | undefined

const urlencode = () => 'urlencode'
const entriesOf = (fields: Fields, path: KeyPath): Entry[] =>
  Object.entries(fields ?? {}).flatMap(([name, value]) =>
    [value ?? []].flat().map((each): Entry => [name, each, [...path, name]]),
  )

/** The call's own query goes into the URI. The connection's becomes `paramname`, which a next link gets too. */
export function writeRequest(draft: Draft, call: Call, at: KeyPath, connection: PlacedConnection): void {
  const { config, path } = connection
  const signIn = signInOf(draft, connection)
  const own = entriesOf(call.query, [...at, 'query'])
  const fixed = own.filter(([, template]) => !draft.optionalIn(template))
  const address = addressOf(draft, call, at, connection)
  const query = pairsOf(draft, fixed)
  draft.set('URI', address + (query && (address.includes('?') ? '&' : '?')) + query)
  const inPath = new URLSearchParams(call.path?.split('?')[1])
  for (const [name, , place] of own)
    if (inPath.has(name)) draft.refuse(place, `The parameter ${name}, which "path" has too,`)
  const shared = [...entriesOf(config.query, [...path, 'query']), ...signIn.query]
  const isOwn = (name: string) => inPath.has(name) || own.some(([each]) => each === name)
  writeNumbered(draft, 'paramname', 'paramvalue', [
    ...shared.filter(([name]) => !isOwn(name)),
    ...own.filter((entry) => !fixed.includes(entry)),
  ])

  const byName = new Map<string, Entry>()
  const all = [
    ...entriesOf(config.headers, [...path, 'headers']),
    ...entriesOf(call.headers, [...at, 'headers']),
    ...signIn.headers,
  ]
  for (const entry of all) byName.set(entry[0].toLowerCase(), entry)
  for (const [name, value] of Object.entries(call.headers ?? {})) if (value === null) byName.delete(name.toLowerCase())
  const [, declared, typeAt = at] = byName.get('content-type') ?? []
  byName.delete('content-type')
  writeNumbered(draft, 'Header:Name', 'Header:Value', [...byName.values()])

  const isOwnType = Object.keys(call.headers ?? {}).some((name) => /^content-type$/i.test(name))
  const natural = call.json !== undefined ? 'application/json' : call.form ? FORM : undefined
  const fits = isOwnType || natural === undefined || declared?.includes(call.form ? FORM : 'json')
  const type = (fits && declared) || natural || (call.body === undefined ? undefined : guessType(call.body))
  const data = bodyOf(draft, call, at, type ?? '')
  if (data !== undefined && methodOf(call) === 'GET') draft.refuse([...at, 'method'], 'A GET with a body')
  draft.set('method', methodOf(call))
  draft.set('ContentType', type && draft.value(type, typeAt))
  draft.set('data', data)
}

function addressOf(draft: Draft, call: Call, at: KeyPath, { config, path }: PlacedConnection): string {
  // RSD would read {name} as an input.
  const text = (part: string) => part.replace(/[{} ]/g, encodeComponent)
  const { path: own = '' } = call
  if (/[?#]/.test(config.url)) draft.refuse([...path, 'url'], 'A query in "url"', 'Move it to "query".')
  const isLink = /^https?:/i.test(own) || (wholeExpression(own) !== undefined && !own.includes('$raw('))
  if (isLink) draft.refuse([...at, 'path'], 'A path that is a whole URL', 'Give the call a connection to that host.')
  const base = draft.value(config.url, [...path, 'url'], { text })
  const rest = draft.value(own, [...at, 'path'], { text, escape: urlencode })
  return rest === '' || rest.startsWith('?') ? base + rest : `${base.replace(/\/$/, '')}/${rest.replace(/^\//, '')}`
}

function pairsOf(draft: Draft, entries: Entry[]): string {
  const spelling = { text: encodeComponent, escape: urlencode }
  return entries
    .map(([name, template, path]) => `${encodeComponent(name)}=${draft.value(template, path, spelling)}`)
    .join('&')
}

function writeNumbered(draft: Draft, names: string, values: string, entries: Entry[]): void {
  for (const [index, [name, template, path]] of entries.entries()) {
    const pair = [
      setting(`${names}#${index + 1}`, plain(name)),
      setting(`${values}#${index + 1}`, draft.value(template, path)),
    ]
    const optional = draft.optionalIn(template)
    if (optional)
      draft.lines.push(`<api:check attr="_input.${optional}">`, ...pair.map((line) => `  ${line}`), '</api:check>')
    else draft.lines.push(...pair)
  }
}

function signInOf(draft: Draft, { config: { auth }, path }: PlacedConnection): { headers: Entry[]; query: Entry[] } {
  const at = [...path, 'auth']
  if (auth?.type === 'bearer') return { headers: [['Authorization', `Bearer ${auth.token}`, at]], query: [] }
  if (auth?.type === 'apiKey' && auth.in === 'header') return { headers: [[auth.name, auth.value, at]], query: [] }
  if (auth?.type === 'apiKey' && auth.in === 'query') return { headers: [], query: [[auth.name, auth.value, at]] }
  if (
    auth?.type === 'basic' ||
    auth?.type === 'digest' ||
    (auth?.type === 'ntlm' && !auth.domain && !auth.workstation)
  ) {
    draft.set('AuthScheme', auth.type.toUpperCase())
    draft.set('User', draft.value(auth.username, at))
    draft.set('Password', draft.value(auth.password, at))
  } else if (auth)
    draft.refuse(
      at,
      `This "auth" of type ${auth.type}`,
      'RSD has basic, digest and NTLM, and fixed headers and parameters.',
    )
  return { headers: [], query: [] }
}

function bodyOf(draft: Draft, { json, form, body }: Call, at: KeyPath, type: string): string | undefined {
  if (json !== undefined) return jsonOf(draft, json, [...at, 'json'])
  if (form) {
    const entries = entriesOf(form, [...at, 'form'])
    for (const [name, template, path] of entries)
      if (draft.optionalIn(template)) draft.refuse(path, `The optional field ${name}`)
    return pairsOf(draft, entries)
  }
  if (body === undefined) return undefined
  function escapeFor(before: string): string | undefined {
    if (wholeExpression(body ?? '') !== undefined) return undefined
    if (!type.includes('json')) return type.includes('xml') ? 'xmlencode' : type === FORM ? 'urlencode' : undefined
    const isQuoted = before.replace(/\\./gs, '').split('"').length % 2 === 0
    return isQuoted
      ? 'jsonescape'
      : draft.refuse([...at, 'body'], 'A {{ }} outside the quotes of a JSON "body"', 'Write the body as "json".')
  }
  return draft.value(body, [...at, 'body'], { escape: escapeFor })
}

function jsonOf(draft: Draft, value: Json, path: KeyPath): string {
  const inQuotes = (template: string) =>
    `"${draft.value(template, path, { text: (text) => JSON.stringify(text).slice(1, -1), escape: () => 'jsonescape' })}"`
  if (Array.isArray(value))
    return `\\[${value.map((item, index) => jsonOf(draft, item, [...path, index])).join(',')}\\]`
  if (isObject(value)) {
    const fields = Object.entries(value).map(
      ([key, field]) => `${plain(JSON.stringify(key))}:${jsonOf(draft, field, [...path, key])}`,
    )
    return `{${fields.join(',')}}`
  }
  if (typeof value !== 'string') return stringifyJson(value)
  if (draft.optionalIn(value)) return draft.refuse(path, `The optional field ${path.at(-1)}`)
  const [whole] = parseTemplate(value).length === 1 ? [wholeExpression(value)] : []
  const usual = whole?.startsWith('params.') ? draft.params[whole.slice('params.'.length)] : undefined
  return whole === 'page' || (usual !== undefined && typeof usual !== 'string')
    ? draft.value(value, path)
    : inQuotes(value)
}
