import type { Address } from './address'
import type { Body } from './body'

/** Names are kept as written, since some servers mind the case, and matched without regard to it. */
export type RequestHeaders = Record<string, string>
export type ResponseHeaders = Record<string, string | string[] | undefined>

export interface HttpRequest {
  method: string
  address: Address
  headers: RequestHeaders
  body?: string
  /** A body that is not text. */
  bytes?: Uint8Array
}

export interface HttpResponse {
  request: HttpRequest
  status: number
  /** By lower-case name. */
  headers: ResponseHeaders
  body: Body
}

export type Send = (request: HttpRequest) => Promise<HttpResponse>

export function headerOf(headers: ResponseHeaders, name: string): string | undefined {
  const wanted = name.toLowerCase()
  for (const key in headers) {
    const value = headers[key]
    if (key.toLowerCase() === wanted) return Array.isArray(value) ? value.join(', ') : value
  }
}

/** Later headers replace earlier ones, and null removes one. */
export function mergeHeaders(...layers: Record<string, string | null>[]): RequestHeaders {
  const byName = new Map<string, [string, string]>()
  for (const layer of layers) {
    for (const [name, value] of Object.entries(layer)) {
      if (value === null) byName.delete(name.toLowerCase())
      else byName.set(name.toLowerCase(), [name, value])
    }
  }
  return Object.fromEntries(byName.values())
}

export function withHeaders(request: HttpRequest, headers: Record<string, string | null>): HttpRequest {
  return { ...request, headers: mergeHeaders(request.headers, headers) }
}

/** The media type alone, in lower case. */
export function mediaTypeOf(headers: ResponseHeaders): string {
  return (headerOf(headers, 'content-type') ?? '')
    .replace(/[;,].*/s, '')
    .trim()
    .toLowerCase()
}

export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300
}
