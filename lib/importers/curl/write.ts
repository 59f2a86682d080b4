import { type ScalarTag, stringify } from 'yaml'
import { Exact, JSON_NUMBER } from '../../json/exact'
import type { Endpoint, EndpointCall } from './endpoint'

const exactNumber: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof Exact,
  test: JSON_NUMBER,
  resolve: (text) => new Exact(text),
  stringify: ({ value }) => String(value),
}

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
  return stringify(sourceOf(endpoint), { lineWidth: 0, customTags: [exactNumber] })
}

const present = (object: object) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined))
