import { InletError } from '../../model/errors'

/** A URL in the parts that go on the wire. The query is kept as text, because signed links depend on its spelling. */
export interface Address {
  origin: string
  path: string
  query: string
}

export type Pairs = [name: string, value: string][]

export function encodeComponent(text: string): string {
  return encodeURIComponent(text.toWellFormed())
}

export function encodePairs(pairs: Pairs): string {
  return pairs.map(([name, value]) => `${encodeComponent(name)}=${encodeComponent(value)}`).join('&')
}

/** A header comes as one character a byte. Those past ASCII are sent back as they came, whatever their charset. */
export function linkInHeader(value: string): string {
  return value.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`)
}

/** Resolves a link by RFC 3986. */
export function resolve(link: string, base?: Address): Address {
  const against = base && hrefOf(base)
  const url = URL.canParse(link, against) ? new URL(link, against) : undefined
  if (!url || !/^https?:$/.test(url.protocol)) {
    const fix = 'A URL starts with https:// or http://, as in https://api.example.com/v1.'
    throw new InletError({ code: 'network', message: `"${link.slice(0, 200)}" is not a web address.`, fix })
  }
  if (url.username || url.password) {
    const message = `The address of ${url.host} holds a user name or a password.`
    throw new InletError({ code: 'auth', message, fix: 'Put them in "auth", with type: basic.' })
  }
  // URL escapes the apostrophe in a query, which RFC 3986 allows as it is.
  const written = /^[^#?]*\?([^#]*)/.exec(link.trim())?.[1]
  const query = written?.includes("'") ? written.replace(/[^!#-;=?-~]+/g, encodeComponent) : url.search.slice(1)
  return { origin: url.origin, path: url.pathname, query }
}

/** Without the brackets of an IPv6 address. */
export function hostnameOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '')
}

export function portOf({ port, protocol }: URL): number {
  return Number(port || (protocol === 'https:' ? 443 : 80))
}

export function targetOf({ path, query }: Address): string {
  return query ? `${path}?${query}` : path
}

export function hrefOf(address: Address): string {
  return address.origin + targetOf(address)
}

/** Appends a path to a base URL with one slash between. A whole URL stands for itself. */
export function appendPath(base: Address, path: string): Address {
  if (/^https?:\/\//i.test(path)) return resolve(path)
  const joined =
    path === '' || path.startsWith('?')
      ? base.path + path
      : `${base.path.replace(/\/$/, '')}/${path.replace(/^\//, '')}`
  return resolve(base.origin + joined)
}

function nameOf(entry: string): string {
  return new URLSearchParams(entry).keys().next().value ?? ''
}

function entriesOf(query: string): string[] {
  return query ? query.split('&') : []
}

/** Sets parameters, replacing any of the same names. The rest keep their spelling. */
export function withQuery(address: Address, pairs: Pairs): Address {
  if (pairs.length === 0) return address
  const names = new Set(pairs.map(([name]) => name))
  const kept = entriesOf(address.query).filter((entry) => !names.has(nameOf(entry)))
  return { ...address, query: [...kept, encodePairs(pairs)].join('&') }
}

/** Adds the parameters that are not there yet. */
export function withDefaultQuery(address: Address, pairs: Pairs): Address {
  if (pairs.length === 0) return address
  const present = new URLSearchParams(address.query)
  return withQuery(
    address,
    pairs.filter(([name]) => !present.has(name)),
  )
}

export function withoutQuery(address: Address, unwanted: (entry: string) => boolean): Address {
  return {
    ...address,
    query: entriesOf(address.query)
      .filter((entry) => !unwanted(entry))
      .join('&'),
  }
}
