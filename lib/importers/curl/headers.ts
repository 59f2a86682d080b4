import { isCredentialName } from '../credential-names'
import type { Option } from './options'
import type { Templates } from './templates'

/** What a browser or a tool adds by itself, and what would make a later run get a 304 or a broken body. */
const NOISE =
  /^(sec-.*|accept-encoding|connection|keep-alive|content-length|cache-control|pragma|priority|dnt|te|upgrade-insecure-requests|if-none-match|if-modified-since|postman-token|traceparent|tracestate|baggage|sentry-trace|newrelic|x-datadog-.*|x-client-data|authority|alt-used)$/
/** Noise only when a browser wrote the command: typed by a person, they are there for a reason. */
const BROWSER_NOISE = /^(user-agent|referer|origin|accept-language|host)$/
const OWN_OPTIONS: Record<string, string> = { 'user-agent': 'User-Agent', referer: 'Referer', cookie: 'Cookie' }

/** The headers that the options give, by lower-case name, with their values as they were pasted. */
export function collectHeaders(options: Option[], templates: Templates): Map<string, Option> {
  const headers = new Map<string, Option>()
  function add(name: string, value: string): void {
    const key = name.toLowerCase()
    const before = headers.get(key)?.value
    const isRepeat = before === undefined || before === value || key === 'authorization'
    headers.set(key, { name, value: isRepeat ? value : before + (key === 'cookie' ? '; ' : ', ') + value })
  }
  for (const { name, value } of options) {
    if (
      (name === 'cookie' && value && !value.includes('=') && !templates.hasVariable(value)) ||
      (name === 'header' && value.startsWith('@'))
    )
      templates.note(`--${name} reads a file, which Inlet does not do.`, 'Add what the file holds under "headers".')
    else if (OWN_OPTIONS[name]) add(OWN_OPTIONS[name], value)
    else if (name === 'oauth2-bearer') add('Authorization', `Bearer ${value}`)
    else if (name === 'range') add('Range', `bytes=${value}`)
    else if (name === 'header' && !value.startsWith(':')) {
      const [, header, mark, text = ''] = /^([\w!#$%&'*+.^`|~-]+)\s*([:;])(.*)$/s.exec(value.trim()) ?? []
      if (!header) templates.note('A header is not written as "Name: value".', 'Add it under "headers".')
      // `Name:` takes a header away, and `Name;` sends it empty.
      else if (text.trim() || mark === ';') add(header, text.trim())
    }
  }
  const isFromBrowser =
    [...headers.keys()].some((key) => key.startsWith('sec-')) ||
    (headers.has('accept-language') && /^Mozilla/.test(headers.get('user-agent')?.value ?? ''))
  for (const [key, { value }] of headers) {
    const acceptsAll = key === 'accept' && (value === '*/*' || (isFromBrowser && value.startsWith('text/html')))
    if (NOISE.test(key) || acceptsAll || (isFromBrowser && BROWSER_NOISE.test(key))) headers.delete(key)
  }
  return headers
}

export function isCredentialHeader({ name, value }: Option): boolean {
  return (
    isCredentialName(name) ||
    /^cookie$|[cx]srf|^(?!.*(idempotency|partition|sort)).*-key$/i.test(name) ||
    /^(Bearer |eyJ[\w-]+\.)/.test(value)
  )
}

export function templateOfHeader(header: Option, templates: Templates): string {
  if (!isCredentialHeader(header)) return templates.text(header.value)
  const [, scheme = '', credential = ''] = /^([A-Za-z][\w-]{1,30} +)?(.*)$/s.exec(header.value) ?? []
  const hasScheme = /authorization$/i.test(header.name) || scheme === 'Bearer '
  const label = header.name.replace(/^x-/i, '').replace(/^authorization$/i, 'token')
  return hasScheme
    ? templates.text(scheme) + templates.secret(label, credential)
    : templates.secret(label, header.value)
}
