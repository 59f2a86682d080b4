import { InletError } from '../../model/errors'
import type { Templates } from './templates'

export type Fields = Record<string, string | string[]>
export type Auth = Record<string, string>

export const SCHEME = /^[a-z][\w+.-]*:\/\//i
const API_PREFIX = /^(?:\/(?:api|rest|v\d[\w.]*|\d+(?:\.\d+)?(?=\/)))+(?=\/.)/i

/** To curl, brackets and braces in a URL are patterns, unless they are escaped or `globs` is off. */
export function plainAddress(written: string, globs: boolean, templates: Templates): string {
  // Postman copies a variable that has no value as it stands.
  const address = written.replace(/^\{\{[\w-]+\}\}/, templates.standIn)
  if (!globs) return address
  if (/(?<!\\)\[\d+-\d+(:\d+)?\]/.test(address))
    templates.note('The URL holds a range, for which curl would send several requests.', 'Use "paginate" or "forEach".')
  return address.replace(/\\([[\]{}])/g, '$1')
}

export function readAddress(address: string, templates: Templates) {
  const [start = ''] = address.split(/[/?]/)
  // In `$BASE_URL/orders`, the variable holds the scheme too.
  const isBaseVariable = templates.hasVariable(start) && !start.includes('.')
  const url = parseAddress(isBaseVariable ? `https://${address}` : address)
  const prefix = API_PREFIX.exec(url.pathname)?.[0] ?? ''
  return {
    url,
    baseUrl: templates.text((isBaseVariable ? url.host : url.origin) + prefix),
    path: url.pathname.slice(prefix.length),
  }
}

/** A query or a form. A name that repeats gets a list. */
export function readFields(encoded: string, templates: Templates): Fields {
  const byName = new Map<string, string[]>()
  for (const [name, value] of new URLSearchParams(encoded)) {
    const values = byName.get(name) ?? []
    values.push(templates.field(name, value))
    byName.set(name, values)
  }
  return Object.fromEntries([...byName].map(([name, values]) => [name, values.length > 1 ? values : (values[0] ?? '')]))
}

export function loginOf(username: string, password: string, templates: Templates): Auth {
  return { username: templates.secret('username', username), password: templates.secret('password', password) }
}

/** The `user:password@` of a URL. */
export function userInfoOf({ username, password }: URL): [username: string, password: string] | undefined {
  return username || password ? [decode(username), decode(password)] : undefined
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
    fix: 'Paste a cURL command, or the whole URL of an endpoint, such as https://api.example.com/v1/orders.',
  })
}

/** A password may hold a `%` that escapes nothing. */
const decode = (text: string) =>
  new URLSearchParams(`=${text.replaceAll('+', '%2B').replaceAll('&', '%26')}`).get('') ?? ''
