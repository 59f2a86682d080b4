import { stringify } from 'yaml'
import { InletError } from '../model/errors'
import { nameOfHost, nameOfPath } from './names'
import { FoundSecrets, secretsIn } from './secrets'

type Query = Record<string, string | string[]>

/** A first source, read off the address of one endpoint. */
export interface Endpoint {
  name: string
  baseUrl: string
  sync: string
  path: string
  query: Query
  auth?: Record<string, string>
  secrets: Record<string, string>
}

const SCHEME = /^[a-z][\w+.-]*:\/\//i
const API_PREFIX = /^(?:\/(?:api|rest|v\d[\w.]*|\d+(?:\.\d+)?(?=\/)))+(?=\/.)/i
const CREDENTIAL =
  /^(?:.*(?:api|access|auth|app|client|private|subscription)[-_]?(?:key|token|secret)|key|token|secret|password|appid|sig|signature)$/i

export function readEndpoint(address: string): Endpoint {
  const url = parseAddress(address.trim())
  const prefix = API_PREFIX.exec(url.pathname)?.[0] ?? ''
  const path = url.pathname.slice(prefix.length)
  const found = new FoundSecrets()
  let auth = basicAuthOf(url, found)
  const query = readQuery(url.searchParams, found)
  const [name, value] = Object.entries(query).find(([name]) => CREDENTIAL.test(name)) ?? []
  if (!auth && name && typeof value === 'string' && secretsIn(value).length > 0) {
    auth = { type: 'apiKey', in: 'query', name, value }
    delete query[name]
  }
  return {
    name: nameOfHost(url.hostname),
    baseUrl: url.origin + prefix,
    sync: nameOfPath(path),
    path,
    query,
    auth,
    secrets: found.values,
  }
}

/** A further endpoint of a source, given as a path or as a whole URL. Undefined if it is not under `baseUrl`. */
export function readCall(
  typed: string,
  baseUrl: string,
  found: FoundSecrets,
): Pick<Endpoint, 'sync' | 'path' | 'query'> | undefined {
  const base = `${baseUrl.replace(/\/$/, '')}/`
  const relative = typed.startsWith(base) ? typed.slice(base.length - 1) : typed
  if (SCHEME.test(relative)) return undefined
  const [path = '', ...search] = relative.split('?')
  return { sync: nameOfPath(path), path, query: readQuery(new URLSearchParams(search.join('?')), found) }
}

/** Splits `user:password@` off a URL. Undefined if it has none. */
export function liftLogin(address: string, found: FoundSecrets) {
  const auth = URL.canParse(address) ? basicAuthOf(new URL(address), found) : undefined
  return auth && { auth, url: address.replace(/\/\/[^/?#]*@/, '//') }
}

export function writeSync({ sync, path, query }: Pick<Endpoint, 'sync' | 'path' | 'query'>) {
  return { calls: [{ path, query: Object.keys(query).length > 0 ? query : undefined, table: { name: sync } }] }
}

export function writeSource({ name, baseUrl, auth, ...call }: Endpoint): string {
  return stringify({ name, url: baseUrl, auth, syncs: { [call.sync]: writeSync(call) } }, { lineWidth: 0 })
}

function basicAuthOf(url: URL, found: FoundSecrets): Endpoint['auth'] {
  if (!url.username && !url.password) return undefined
  const part = (name: 'username' | 'password') => url[name] && found.keep(name, decode(url[name]))
  return { type: 'basic', username: part('username'), password: part('password') }
}

function readQuery(search: URLSearchParams, found: FoundSecrets): Query {
  const entries = [...new Set(search.keys())].map((name) => {
    const isCredential = (text: string) => CREDENTIAL.test(name) && text !== '' && !text.includes('{{')
    const values = search.getAll(name).map((text) => (isCredential(text) ? found.keep(name, text) : text))
    return [name, values.length > 1 ? values : values[0]]
  })
  return Object.fromEntries(entries)
}

function parseAddress(address: string): URL {
  const scheme = /^(localhost|127\.)/i.test(address) ? 'http://' : 'https://'
  const whole = SCHEME.test(address) ? address : scheme + address
  const url = URL.canParse(whole) ? new URL(whole) : undefined
  // A lone word is more likely a slip than a host, unless it came with its scheme or a port.
  if (
    url &&
    /^https?:$/.test(url.protocol) &&
    !/\s|%20/.test(url.host) &&
    (whole === address || /[.:]|^localhost$/.test(url.host))
  )
    return url
  throw new InletError({
    code: 'usage',
    message: 'This is not an HTTP address.',
    fix: 'Paste the whole URL of an endpoint, such as https://api.example.com/v1/orders.',
  })
}

/** A password may hold a `%` that escapes nothing. */
const decode = (text: string) =>
  new URLSearchParams(`=${text.replaceAll('+', '%2B').replaceAll('&', '%26')}`).get('') ?? ''
