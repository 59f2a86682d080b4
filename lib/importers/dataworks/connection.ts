// Where a job's requests go, and as whom: its own settings over those of its data source.
import { textOf } from '../../json/stringify'
import type { JsonObject } from '../../json/value'
import type { Place } from '../../model/errors'
import { isCredentialName } from '../credential-names'
import { from, unlessEmpty } from '../origins'
import type { Report } from '../report'
import { literal } from '../templates'
import { objectIn } from './bundle'
import type { Context } from './context'
import { decode, fieldsOf } from './fields'
import type { Written } from './read-json'
import type { Access } from './schema'

export interface Address {
  origin: string
  login?: [username: string, password: string]
  path: string
  query: string
  place: Place
}

const URL_PARTS = /^(?:(https?:\/\/)(?:([^/?#]*)@)?([^/?#]+)|(\$\{[^{}]+\}[^/?#]*))?([^?#]*)(?:\?([^#]*))?/i

/** `layers` has the job first. A job's URL with no host is appended to its data source's. */
function writtenAddressOf(layers: Written<Access>[]): Address | undefined {
  const [own, base] = layers.flatMap(({ value: { url }, at }): Address[] => {
    if (!url) return []
    const [, scheme = '', login, host = '', variable, path = '', query = ''] = URL_PARTS.exec(url.trim()) ?? []
    const [username = '', ...password] = login?.split(':').map((part) => decode(part) ?? part) ?? []
    const origin = variable ?? scheme + host
    return [{ origin, login: login ? [username, password.join(':')] : undefined, path, query, place: at('url') }]
  })
  if (!own || own.origin || !base) return own
  const path = own.path ? `${base.path.replace(/\/$/, '')}/${own.path.replace(/^\//, '')}` : base.path
  return { ...base, path, query: [base.query, own.query].filter(Boolean).join('&'), place: own.place }
}

/** `base` takes the place of the scheme and the host. */
export function addressOf(layers: Written<Access>[], base: string | undefined, report: Report): Address | undefined {
  const written = writtenAddressOf(layers)
  const place = written?.place ?? (layers[0] as Written<Access>).at('url')
  if (base) return { path: '', query: '', place, ...written, origin: base }
  if (written?.origin) return written
  const fix = 'Start it with https://, or name the file of its data source too, or give --url.'
  return report.refuse(place, written ? '"url" is not a whole URL.' : '"url" is missing.', fix)
}

export const queryOf = (context: Context, { query, place }: Address) =>
  fieldsOf(context, query.replaceAll('+', ' '), place)

export function connectionOf(context: Context, layers: Written<Access>[], address: Address, headers: Header[]): object {
  return {
    url: from(address.place, context.variables.template(address.origin, address.place)),
    auth: authOf(context, layers, address),
    headers: unlessEmpty(headersOf(context, headers)),
  }
}

function authOf({ report, variables }: Context, layers: Written<Access>[], address: Address): unknown {
  const field = (...keys: (keyof Access & string)[]) =>
    layers.flatMap(({ value, at }) =>
      keys.flatMap((key) => (typeof value[key] === 'string' ? { text: value[key], place: at(key) } : [])),
    )
  const [username] = field('authUsername', 'username')
  const [password] = field('authPassword', 'password')
  const [token] = field('authToken')
  const [accessKey] = field('accessKey', 'accessSecret')
  const types = field('authType', 'securityProtocol')
  // The console writes "none" into a job whose data source signs in for it.
  const type = types.find(({ text }) => !/none|^no ?_?auth/i.test(text))
  const implied = types.length > 0 ? undefined : (username ?? token ?? accessKey)
  const kind = type?.text ?? (implied === username ? 'basic' : implied === token ? 'token' : 'signature')
  const place = (type ?? implied)?.place
  const basic = (name: string, word: string, place: Place) => {
    const user = name ? variables.template(name, place) : variables.secret('username', '', place)
    return from(place, { type: 'basic', username: user, password: variables.secret('password', word, place) })
  }
  if (!place) return address.login && basic(...address.login, address.place)
  if (/basic/i.test(kind)) return basic(username?.text ?? '', password?.text ?? '', place)
  if (/token|bearer/i.test(kind))
    return from(place, { type: 'bearer', token: variables.secret('token', token?.text ?? '', token?.place ?? place) })
  const what = /aliyun|signature/i.test(kind)
    ? 'The Aliyun API signature (accessKey, accessSecret) is left out: DataWorks does not say what it signs.'
    : `The authentication "${kind}" is unknown, and left out.`
  return report.omit(place, what, 'Set "auth" as the API asks, for a signature with type: hmac.')
}

export interface Header {
  name: string
  text: string
  place: Place
}

export function headersIn({ report }: Context, written: Written): Header[] {
  if (written.value === undefined) return []
  const place = written.at()
  return Object.entries((objectIn(written, report)?.value ?? {}) as JsonObject).flatMap(([name, value]) =>
    value === null ? [] : { name: name.trim(), text: textOf(value), place },
  )
}

/** Of two names that differ only in case, the later stays. */
export function headersOf({ variables }: Context, headers: Header[]): Record<string, unknown> {
  const last = new Map(headers.map((header) => [header.name.toLowerCase(), header]))
  return Object.fromEntries(
    [...last.values()].map(({ name, text, place }) => {
      if (!isCredentialName(name) || !text) return [name, from(place, variables.template(text, place))]
      const scheme = /^(?:bearer|basic|token|appcode) +/i.exec(text)?.[0] ?? ''
      const label = name.replace(/^x-/i, '')
      return [name, from(place, literal(scheme) + variables.secret(label, text.slice(scheme.length), place))]
    }),
  )
}
