import { listOf } from '../../json/value'
import { type HttpRequest, type HttpResponse, headerOf, withHeaders } from './message'

/** The cookies that a response sets. One that it deletes is empty. */
export function cookiesOf({ headers }: HttpResponse): Record<string, string> {
  const entries = listOf(headers['set-cookie']).flatMap((line) => {
    const [, name, value = ''] = /^\s*([^=;\s]+)\s*=\s*([^;]*)/.exec(line) ?? []
    return name ? [[name, /;\s*max-age=(0|-\d+)\s*(;|$)/i.test(line) ? '' : value.trim()]] : []
  })
  return Object.fromEntries(entries)
}

/** Adds cookies to a request, except those that it already has. */
export function withCookies(request: HttpRequest, cookies: Record<string, string> = {}): HttpRequest {
  const present = (headerOf(request.headers, 'cookie') ?? '').split(/;\s*/).filter(Boolean)
  const isNew = ([name, value]: [string, string]) => value && !present.some((cookie) => cookie.startsWith(`${name}=`))
  const added = Object.entries(cookies)
    .filter(isNew)
    .map(([name, value]) => `${name}=${value}`)
  return added.length > 0 ? withHeaders(request, { cookie: [...present, ...added].join('; ') }) : request
}
