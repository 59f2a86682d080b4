import { encodeComponent, hrefOf } from '../http/address'
import { type HttpRequest, headerOf, type ResponseHeaders } from '../http/message'
import { MASK, type Masker } from '../masker'
import type { Wire } from './recording'
import type { HeaderList, ShownExchange, ShownRequest } from './reports'

const EXCERPT_LENGTH = 2000
// Signatures and session cookies are made on the way, so the masker may not know them.
const CREDENTIAL_HEADER = /^(proxy-)?authorization$|cookie$|signature|security-token/i
const CREDENTIAL_PARAMETER = /([?&][\w.-]*(?:signature|security-token)=)[^&]+/gi

export const showUrl = (href: string, masker: Masker) => masker.mask(href).replace(CREDENTIAL_PARAMETER, `$1${MASK}`)

export function showHeaders(headers: ResponseHeaders, masker: Masker): HeaderList {
  return Object.keys(headers).map((name) => {
    const value = headerOf(headers, name) ?? ''
    const scheme = /authorization$/i.test(name) ? (/^[\w-]{1,20} (?=\S)/.exec(value)?.[0] ?? '') : ''
    return [name, masker.mask(CREDENTIAL_HEADER.test(name) ? scheme + MASK : value)]
  })
}

/** `secrets` are the source's, by name. In the command, each becomes the variable that the command line reads too. */
export function showRequest(request: HttpRequest, masker: Masker, secrets: Record<string, string>): ShownRequest {
  const { method } = request
  const href = hrefOf(request.address)
  const url = showUrl(href, masker)
  const headers = showHeaders(request.headers, masker)
  const body = request.body && masker.mask(request.body)
  const unnamed = new Map<string, string>()

  function variableFor(hidden: string): string {
    const isIt = (value: string) => [value, encodeComponent(value), JSON.stringify(value).slice(1, -1)].includes(hidden)
    const [name] = Object.entries(secrets).find(([name, value]) => /^\w+$/.test(name) && isIt(value.trim())) ?? []
    if (name) return `INLET_SECRET_${name.toUpperCase()}`
    if (!unnamed.has(hidden)) unnamed.set(hidden, `CREDENTIAL${unnamed.size > 0 ? `_${unnamed.size + 1}` : ''}`)
    return unnamed.get(hidden) as string
  }

  /** One shell word, made of the masked text alone. The real text only tells which secret each mask stands for. */
  function word(masked: string, real: string): string {
    const [first = '', ...pieces] = masked.split(MASK)
    let at = first.length
    const rest = pieces.map((piece, index) => {
      const end = index === pieces.length - 1 ? real.length - piece.length : real.indexOf(piece, at + 1)
      const variable = variableFor(real.slice(at, end))
      at = end + piece.length
      return `"$${variable}"${piece && quote(piece)}`
    })
    return (first || pieces.length === 0 ? quote(first) : '') + rest.join('')
  }

  const verb = method === 'HEAD' ? '--head ' : method === 'GET' && !body ? '' : `-X ${quote(method)} `
  const lines = [
    `curl ${/[[\]{}]/.test(url) ? '--globoff ' : ''}${verb}${word(url, href)}`,
    ...headers.map(([name, value]) =>
      value ? `-H ${word(`${name}: ${value}`, `${name}: ${request.headers[name]}`)}` : `-H ${quote(`${name};`)}`,
    ),
    ...(body ? [`--data-raw ${word(body, request.body ?? '')}`] : []),
  ]
  return { method, url, headers, body: body && cut(body), curl: lines.join(' \\\n  ') }
}

/** What signing in answers is never shown: it may hold tokens that Inlet does not use, and so does not know. */
export function showWire(wire: Wire, call: string | undefined, masker: Masker, secrets: Record<string, string>) {
  const { answer, fault, milliseconds } = wire
  const start = answer?.bytes.toString() ?? ''
  const excerpt = call === undefined ? '(hidden)' : start.includes('\0') ? '(not text)' : cut(masker.mask(start))
  const headers = showHeaders(answer?.headers ?? {}, masker)
  const response = answer && {
    status: answer.status,
    headers: call === undefined ? headers.filter(([name]) => /^(content-|date$)/.test(name)) : headers,
    size: answer.size,
    excerpt,
  }
  // A sign-in may send a signed assertion, or a token from an earlier step.
  const request = call === undefined && wire.request.body ? { ...wire.request, body: MASK } : wire.request
  return { ...showRequest(request, masker, secrets), call, milliseconds, response, fault } satisfies ShownExchange
}

const quote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`
const cut = (text: string) => (text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : text)
