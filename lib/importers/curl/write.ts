import { printSource } from '../print'
import type { Endpoint, EndpointCall } from './endpoint'

export function writeSync({ sync, method, path, query, contentType, json, form, body }: EndpointCall) {
  const call = {
    method,
    path,
    query: Object.keys(query).length > 0 ? query : undefined,
    headers: contentType === undefined ? undefined : { 'Content-Type': contentType },
    json,
    form,
    body,
    table: { name: sync },
  }
  return { calls: [present(call)] }
}

export function sourceOf({ name, baseUrl, auth, headers, tls, proxy, ...call }: Endpoint) {
  return present({ name, url: baseUrl, auth, headers, tls, proxy, syncs: { [call.sync]: writeSync(call) } })
}

export function writeSource(endpoint: Endpoint): string {
  return printSource(sourceOf(endpoint))
}

const present = (object: object) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined))
