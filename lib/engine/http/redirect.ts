import { listOf } from '../../json/value'
import { InletError } from '../../model/errors'
import type { Masker } from '../masker'
import { hrefOf, linkInHeader, resolve, withoutQuery } from './address'
import { onOwnClock } from './http-date'
import { type HttpRequest, type HttpResponse, headerOf } from './message'

export const MOST_REDIRECTS = 10

const OF_THE_BODY = /^(content-.*|digest|last-modified)$/i

/** The request that a redirect asks for, by RFC 9110. `request` is the one that was sent, before credentials were added. */
export function redirectOf(request: HttpRequest, response: HttpResponse): HttpRequest | undefined {
  const { status } = response
  const [location] = listOf(response.headers.location)
  if (!location || ![301, 302, 303, 307, 308].includes(status)) return undefined
  const address = resolve(linkInHeader(location), request.address)
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST'
  if (!becomesGet) return { ...request, address }
  const headers = Object.entries(request.headers).filter(([name]) => !OF_THE_BODY.test(name))
  return { method: 'GET', address, headers: Object.fromEntries(headers) }
}

/** When a redirect may be followed, if it says so. */
export function followTimeOf({ headers }: HttpResponse): number | undefined {
  const text = headerOf(headers, 'retry-after') ?? ''
  return /^\d+$/.test(text) ? Date.now() + Number(text) * 1000 : onOwnClock(text, headers)
}

/** A request that a response steered to another origin, with everything secret taken out. */
export function withoutSecrets(request: HttpRequest, masker: Masker): HttpRequest {
  const address = withoutQuery(request.address, (entry) => masker.reveals(entry))
  if (masker.reveals(hrefOf(address).slice(address.origin.length)) || masker.reveals(request.body ?? '')) {
    throw new InletError({
      code: 'auth',
      message: `The API pointed to ${address.origin}, and following it would send a secret there.`,
      fix: 'If that host is to be trusted, make it the "url" of the connection.',
    })
  }
  const isSafe = ([name, value]: [string, string]) =>
    !/^(authorization|cookie|host)$/i.test(name) && !masker.reveals(value)
  return { ...request, address, headers: Object.fromEntries(Object.entries(request.headers).filter(isSafe)) }
}

export function tooManyRedirects(request: HttpRequest): InletError {
  const message = `${request.address.origin} redirected more than ${MOST_REDIRECTS} times.`
  return new InletError({
    code: 'status',
    message,
    fix: 'Check "url" and "auth": a loop of redirects often leads to a sign-in page.',
  })
}
