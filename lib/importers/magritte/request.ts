// The keys of a call that make up its request.
import { suggest } from '../../model/nearest'
import { type Locate, within } from '../../model/source-file'
import { from, unlessEmpty } from '../origins'
import { invoke } from '../templates'
import { bodyKeysOf, mergeBodies } from './body'
import { type Context, refuse, type Shared, warn } from './context'
import type { Written } from './read'
import type { Call } from './schema/calls'
import type { Api } from './schema/documents'
import type { Fields, Value } from './schema/values'
import { type Fit, hideFields, hideIfCredential, shortest, templateOf } from './text'

export const VALID_CODES = [200, 201, 204]

/** A variable may hold a whole path, so its slashes stay. */
const fitPath: Fit = (expression, kind, before) =>
  kind === 'number' && before ? expression : invoke('raw', expression)

export function callsIn(calls: Call[]): Call[] {
  return calls.flatMap((call) => [call, ...callsIn(call.onEach ?? [])])
}

export const authCallsOf = ({ config }: Written<Api>) => ('authCalls' in config ? config.authCalls : [])

export function signsOthersIn(api: Written<Api>, apis: Shared['apis']): boolean {
  return apis.some((other) => other !== api && callsIn(authCallsOf(other)).some(({ source }) => source === api.name))
}

export function apiOf(context: Context, { source }: Call, at: Locate): Written<Api> {
  const { apis, login, main } = context
  const names = apis.map(({ name }) => name)
  const forData = apis.filter((api) => !signsOthersIn(api, apis))
  const api =
    source === undefined ? (login ?? (forData.length === 1 ? forData[0] : undefined)) : apis[names.indexOf(source)]
  if (api) return api
  if (source === undefined)
    refuse(
      context,
      at(),
      'This call does not say which source it uses.',
      `Add "source", as one of: ${names.join(', ')}.`,
    )
  else refuse(context, at('source'), `There is no source "${source}".`, suggest(source, names))
  return main
}

export function fieldsOf(context: Context, fields: Fields = {}, at: Locate): Record<string, unknown> {
  const entries = Object.entries(fields).map(([name, given]) => {
    const convert = (value: Value) =>
      shortest(
        templateOf(context, typeof value === 'string' ? hideIfCredential(context, name, value) : value, at(name)),
      )
    return [name, from(at(name), Array.isArray(given) ? given.map(convert) : convert(given))]
  })
  return Object.fromEntries(entries)
}

export function requestOf(outer: Context, call: Call, api: Written<Api>, at: Locate): object {
  // An auth call takes nothing from the source that it signs in to.
  const shared = api === outer.login ? undefined : api.config
  const context = { ...outer, session: shared && outer.variablesOf(api) }
  const { path = '', formBody, validResponseCodes: accept, retries } = call
  const method = call.method ?? ((call.body ?? formBody) === undefined ? 'GET' : 'POST')
  const isOwn = api === outer.login || (api === outer.main && !outer.login)
  checkOrigin(context, path, api, at)

  const bodyAt = (call.body ?? formBody) === undefined ? api.at('body') : at(formBody ? 'formBody' : 'body')
  const hasBody = (call.body ?? formBody ?? shared?.body) !== undefined
  if (hasBody && method === 'GET') warn(context, bodyAt, 'A GET request is sent without this body.')
  const sendsBody = hasBody && method !== 'GET'
  const own = call.body ?? (formBody && '')
  const body =
    sendsBody && own !== undefined && shared?.body !== undefined
      ? mergeBodies(context, shared.body, own, bodyAt)
      : (own ?? shared?.body)
  const mimeType = formBody ? undefined : (call.requestMimeType ?? shared?.requestMimeType)
  const header = contentTypeIn(call.headers)
  const type = header ?? mimeType ?? contentTypeIn(shared?.headers)
  const isImplied = header !== undefined || (typeof body === 'object' && mimeType === 'application/json')

  const headers = fieldsOf(context, call.headers, within(at, 'headers'))
  if (sendsBody && mimeType && !isImplied) headers['Content-Type'] = mimeType
  const content = !sendsBody
    ? {}
    : formBody
      ? { form: fieldsOf(context, formBody, within(at, 'formBody')) }
      : bodyKeysOf(context, body ?? '', bodyAt, type)
  return {
    connection: isOwn ? undefined : from(at('source'), api.name),
    method: method === 'GET' ? undefined : method,
    readOnly: (context.isParallel && method !== 'GET') || undefined,
    path: from(at('path'), templateOf(context, hideFields(context, path), at('path'), fitPath)),
    query: from(at('parameters'), unlessEmpty(fieldsOf(context, call.parameters, within(at, 'parameters')))),
    headers: from(at('headers'), unlessEmpty(headers)),
    ...Object.fromEntries(Object.entries(content).map(([key, value]) => [key, from(bodyAt, value)])),
    accept: from(at('validResponseCodes'), accept),
    retries: from(at('retries'), retries || undefined),
    // Only a failure to get any answer is tried again.
    failIf: retries ? `$not(response.status in [${(accept ?? VALID_CODES).join(', ')}])` : undefined,
  }
}

function contentTypeIn(headers: Record<string, Value> = {}): string | undefined {
  const value = Object.entries(headers).find(([name]) => name.toLowerCase() === 'content-type')?.[1]
  return typeof value === 'string' ? value : undefined
}

function checkOrigin(context: Context, path: string, { config: { url } }: Written<Api>, at: Locate): void {
  const originOf = (text: string) => /^https?:\/\/[^/?]+/i.exec(text)?.[0].toLowerCase()
  if (originOf(path) === undefined || originOf(path) === originOf(url)) return
  refuse(
    context,
    at('path'),
    'This path is a URL on another host than its source.',
    'Add a source for that host, and name it in "source".',
  )
}
