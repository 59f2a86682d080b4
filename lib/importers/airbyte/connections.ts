// Requesters that reach one origin in one way share a connection, which also takes what all its calls have in common.
import { stringifyJson } from '../../json/stringify'
import type { Json } from '../../json/value'
import type { Place } from '../../model/errors'

import { freeName, identifierOf } from '../names'
import { from, unlessEmpty } from '../origins'
import { type Address, commonBase, originOf } from './address'
import type { Access } from './auth'
import { readsOnlySettings } from './reads'
import type { Fields } from './request'

const RULES = ['retries', 'accept', 'retryIf', 'ignore', 'ignoreIf', 'failIf', 'retryAfter']

export interface CallKeys {
  connection?: string
  path?: string
  query?: Fields
  headers?: Fields
  paginate?: { type: string; [key: string]: unknown }
  [key: string]: unknown
}

/** A call, which is finished once all the users of its connection are known. */
export interface Endpoint extends Address {
  access: Access
  call: CallKeys
  place: Place
  /** The stream, after which its connection is named if that is not the first. */
  name: string
}

interface Group {
  url: string
  first: Endpoint
  endpoints: Endpoint[]
}

export function connect(endpoints: Endpoint[], given: string | undefined, limits: object) {
  const groups = groupsOf(endpoints)
  const original = groups[0]?.url ?? ''
  const moved = (url: string) => (given === undefined ? url : relocate(url, original, given.replace(/\/+$/, '')))
  const named = new Map<string, unknown>()
  const reserve = (wanted: string) => {
    const name = freeName(identifierOf(wanted), (each) => named.has(each))
    named.set(name, undefined)
    return name
  }

  function open(url: string, { auth, login, headers, query }: Access, place: Place, calls: CallKeys[] = []) {
    let signIn: object | undefined
    if (login) {
      const isOwn = !login.access.auth && `${login.base}/`.startsWith(`${url}/`)
      const connection = isOwn ? undefined : reserve('login')
      if (connection) named.set(connection, from(place, open(login.base, login.access, place)))
      const path = (isOwn ? login.base.slice(url.length) : '') + login.path
      signIn = { connection, path: path || undefined, ...login.call }
    }
    // The login would be judged by the connection's rules too.
    const rules = login ? {} : Object.fromEntries(RULES.map((key) => [key, hoist(calls, key)]))
    return {
      url: moved(url),
      auth: auth && { ...auth, ...(auth.tokenUrl && { tokenUrl: moved(auth.tokenUrl) }), calls: signIn && [signIn] },
      headers: unlessEmpty({ ...hoistFields(calls, 'headers'), ...headers }),
      query: unlessEmpty({ ...hoistFields(calls, 'query'), ...query }),
      ...rules,
    }
  }

  const [main] = groups.map(({ url, first, endpoints }, index) => {
    const connection = index === 0 ? undefined : reserve(first.name)
    for (const { call, base, path } of endpoints) {
      Object.assign(call, { connection, path: base.slice(url.length) + path || undefined })
      // Airbyte joins a link to the requester's base, and not to the page that gave it.
      if (call.paginate?.type === 'next-url') call.paginate.relativeTo = base.slice(url.length) || '/'
    }
    const calls = endpoints.map(({ call }) => call)
    const { url: address, auth, ...rest } = open(url, first.access, first.place, calls)
    const config = { url: from(first.place, address), auth: from(first.place, auth), ...rest, ...limits }
    if (connection) named.set(connection, config)
    return config
  })
  return { ...main, connections: unlessEmpty(Object.fromEntries(named)) }
}

/** The most used comes first. */
function groupsOf(endpoints: Endpoint[]): Group[] {
  const groups = new Map<string, Group>()
  for (const endpoint of endpoints) {
    const key = JSON.stringify([originOf(endpoint.base), endpoint.access])
    const group = groups.get(key) ?? { url: endpoint.base, first: endpoint, endpoints: [] }
    group.url = commonBase(group.url, endpoint.base) ?? group.url
    group.endpoints.push(endpoint)
    groups.set(key, group)
  }
  return [...groups.values()].sort((a, b) => b.endpoints.length - a.endpoints.length)
}

/** A base URL that is given takes along everything else on the same host, such as the token endpoint. */
function relocate(url: string, original: string, given: string): string {
  if (`${url}/`.startsWith(`${original}/`)) return given + url.slice(original.length)
  return originOf(url) === originOf(original) ? originOf(given) + url.slice(originOf(url).length) : url
}

/** Takes a key out of several objects if all have the same value for it. */
function hoist(objects: Record<string, unknown>[], key: string): unknown {
  const values = objects.map((each) => each[key] as Json | undefined)
  const [first] = values
  if (first === undefined || values.length < 2) return undefined
  if (values.some((value) => value === undefined || stringifyJson(value) !== stringifyJson(first))) return undefined
  for (const each of objects) each[key] = undefined
  return first
}

function hoistFields(calls: CallKeys[], key: 'headers' | 'query'): Record<string, unknown> {
  const maps = calls.map((call) => call[key] ?? {})
  const shared = Object.entries(maps[0] ?? {})
    .filter(([, value]) => readsOnlySettings(value))
    .map(([name]) => [name, hoist(maps, name)])
  for (const call of calls) call[key] = unlessEmpty(call[key] ?? {})
  return Object.fromEntries(shared)
}
