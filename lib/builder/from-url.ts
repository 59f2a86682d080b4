import { stringify } from 'yaml'
import { InletError } from '../model/errors'
import { secretTemplate } from './secrets'

/** A first source, read off the address of one endpoint. */
export interface Endpoint {
  name: string
  baseUrl: string
  sync: string
  path: string
  query: Record<string, string | string[]>
  auth?: Record<string, string>
  secrets: Record<string, string>
}

const API_PREFIX = /^(?:\/(?:api|rest|v\d[\w.]*|\d+(?:\.\d+)?(?=\/)))+(?=\/.)/i
const CREDENTIAL =
  /^(?:.*(?:api|access|auth|app|client|private|subscription)[-_]?(?:key|token|secret)|key|token|secret|password|appid|sig|signature)$/i
const HOST_NOISE = new Set(['api', 'www', 'app', 'rest', 'co', 'com', 'org', 'gov', 'ac'])

/** Makes text fit to name a schema, a table or a secret. */
export function toName(text: string, fallback: string): string {
  const name = text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^[\d_]+|_$/g, '')
  return name.slice(0, 48) || fallback
}

export function unusedName(name: string, taken: readonly string[]): string {
  let candidate = name
  for (let n = 2; taken.includes(candidate); n++) candidate = `${name}_${n}`
  return candidate
}

/** The last word of a path that is not an id: `/users/42/line-items.json` gives `line_items`. */
export function syncNameOf(path: string): string {
  const resource =
    path
      .replace(/\?.*/, '')
      .split('/')
      .findLast((segment) => /^[a-z]/i.test(segment)) ?? ''
  return toName(resource.replace(/\.\w+$/, ''), 'records')
}

export function readEndpoint(address: string): Endpoint {
  const url = parseAddress(address.trim())
  const prefix = API_PREFIX.exec(url.pathname)?.[0] ?? ''
  const path = url.pathname.slice(prefix.length)
  const endpoint: Endpoint = {
    name: nameOfHost(url.hostname),
    baseUrl: url.origin + prefix,
    sync: syncNameOf(path),
    path,
    query: {},
    secrets: {},
  }
  const keep = (name: string, value: string) => {
    const secret = unusedName(toName(name, 'secret'), Object.keys(endpoint.secrets))
    endpoint.secrets[secret] = value
    return secretTemplate(secret)
  }
  if (url.username || url.password) {
    const part = (name: 'username' | 'password') => url[name] && keep(name, decode(url[name]))
    endpoint.auth = { type: 'basic', username: part('username'), password: part('password') }
  }
  for (const name of new Set(url.searchParams.keys())) {
    const isCredential = (value: string) => value !== '' && CREDENTIAL.test(name)
    const given = url.searchParams.getAll(name)
    const [value = '', ...more] = given.map((text) => (isCredential(text) ? keep(name, text) : text))
    if (more.length > 0) endpoint.query[name] = [value, ...more]
    else if (isCredential(value) && !endpoint.auth) endpoint.auth = { type: 'apiKey', in: 'query', name, value }
    else endpoint.query[name] = value
  }
  return endpoint
}

export function writeSource({ name, baseUrl, auth, sync, path, query }: Endpoint): string {
  const call = { path, query: Object.keys(query).length > 0 ? query : undefined, table: { name: sync } }
  return stringify({ name, url: baseUrl, auth, syncs: { [sync]: { calls: [call] } } }, { lineWidth: 0 })
}

function parseAddress(address: string): URL {
  const scheme = /^(localhost|127\.)/i.test(address) ? 'http://' : 'https://'
  const whole = /^[a-z][\w+.-]*:\/\//i.test(address) ? address : scheme + address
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

function nameOfHost(host: string): string {
  if (/^[\d.]+$|^\[|^localhost$/.test(host)) return 'local'
  const labels = host.split('.')
  const telling = labels.slice(0, Math.max(1, labels.length - 1)).findLast((label) => !HOST_NOISE.has(label))
  return toName(telling ?? '', 'source')
}

/** A password may hold a `%` that escapes nothing. */
const decode = (text: string) =>
  new URLSearchParams(`=${text.replaceAll('+', '%2B').replaceAll('&', '%26')}`).get('') ?? ''
