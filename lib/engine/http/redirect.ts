import { InletError } from '../../model/errors'
import type { Masker } from '../masker'
import { hrefOf, resolve, withoutQuery } from './address'
import { type HttpRequest, type HttpResponse, headerOf, withHeaders } from './message'

export const MOST_REDIRECTS = 10

/** The request that a redirect asks for, by RFC 9110. `request` is the one that was sent, before credentials were added. */
export function redirectOf(request: HttpRequest, response: HttpResponse): HttpRequest | undefined {
  const { status } = response
  const location = headerOf(response.headers, 'location')
  if (!location || ![301, 302, 303, 307, 308].includes(status)) return undefined
  const address = resolve(Buffer.from(location, 'latin1').toString(), request.address)
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST'
  if (!becomesGet) return { ...request, address }
  return withHeaders({ method: 'GET', address, headers: request.headers }, { 'content-type': null })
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
