import type { JsonObject } from '../../json/value'
import { InletError, placing } from '../../model/errors'
import type { ConnectionConfig } from '../../model/schema/connection'
import type { Locate } from '../../model/source-file'
import type { Scope } from '../expression/evaluate'
import { renderText } from '../expression/render'
import { type Address, appendPath, type Pairs, resolve, withDefaultQuery, withQuery } from './address'
import { type Draft, hasWrittenOrigin, renderFields, renderHeaders } from './draft'
import { type HttpRequest, mergeHeaders, type RequestHeaders } from './message'

/** A connection's own part of every request, as it stands during one session. */
export interface Base {
  /** Missing while signing in, if the URL itself comes from that. */
  address?: Address
  /** Whether the file, and not a response, names the origin. */
  isWritten: boolean
  headers: RequestHeaders
  query: Pairs
  /** What signing in gave. */
  vars: JsonObject
}

export async function renderBase(
  config: Partial<ConnectionConfig>,
  outer: Scope,
  vars: JsonObject,
  locate: Locate,
): Promise<Base> {
  const scope = { ...outer, vars }
  const at = <T>(key: string, work: Promise<T>) => work.catch(placing(locate, key))
  const address =
    config.url === undefined
      ? undefined
      : await at(
          'url',
          renderText(config.url, scope).then((url) => resolve(url)),
        )
  return {
    address: address && { ...address, query: '' },
    isWritten: hasWrittenOrigin(config.url ?? ''),
    headers: mergeHeaders(await at('headers', renderHeaders(config.headers, scope))),
    query: [...(await at('query', renderFields(config.query, scope))), ...new URLSearchParams(address?.query)],
    vars,
  }
}

/** The same host over HTTPS is no stranger: many APIs redirect from http:// to there. */
export function isOwnOrigin({ address }: Base, origin: string): boolean {
  return origin === address?.origin || origin === address?.origin.replace(/^http:/, 'https:')
}

export function requestOf(draft: Draft, base: Base): HttpRequest {
  const address = withQuery(addressOf(draft.target, base.address), draft.query)
  if ('path' in draft.target && draft.target.isRaw && !isOwnOrigin(base, address.origin)) {
    const message = `The path is a URL on ${address.origin}, which is not the origin of the connection.`
    throw new InletError({ code: 'template', message, fix: 'Make this call on a connection to that host.' })
  }
  return { method: draft.method, address, headers: mergeHeaders(draft.headers), body: draft.body }
}

function addressOf(target: Draft['target'], base: Address | undefined): Address {
  const text = 'path' in target ? target.path : target.link
  if (/^https?:\/\//i.test(text)) return resolve(text)
  if (!base) {
    const message = `The connection's "url" is known only after signing in, so "${text}" cannot be appended to it.`
    throw new InletError({ code: 'invalid_source', message, fix: 'Write a whole URL here.' })
  }
  return 'path' in target || text === ''
    ? appendPath(base, text)
    : resolve(text, target.foundAt ?? appendPath(base, '/'))
}

export function withBase(request: HttpRequest, draft: Draft, base: Base): HttpRequest {
  const removed = Object.fromEntries(Object.entries(draft.headers).filter(([, value]) => value === null))
  const headers = mergeHeaders(base.headers, removed, request.headers)
  return { ...request, address: withDefaultQuery(request.address, base.query), headers }
}
