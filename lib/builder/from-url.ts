// What the app makes of a pasted URL or cURL command.
import { loginOf, readFields, SCHEME, userInfoOf } from '../importers/curl/address'
import { type Endpoint, readEndpoint } from '../importers/curl/endpoint'
import { Templates } from '../importers/curl/templates'
import { writeSource, writeSync } from '../importers/curl/write'
import type { FoundSecrets } from '../importers/found-secrets'
import { nameOfPath } from '../importers/names'

export { type Endpoint, readEndpoint, writeSource, writeSync }

export interface Pasted extends Pick<Endpoint, 'name' | 'sync' | 'secrets' | 'findings'> {
  /** The source file. It names the secrets, and holds none of their values. */
  text: string
}

/** A source with one sync, from a URL or a cURL command. Throws an `InletError` if the text is neither. */
export function readPasted(pasted: string, name?: string): Pasted {
  const endpoint = readEndpoint(pasted)
  const named = { ...endpoint, name: name ?? endpoint.name }
  return {
    text: writeSource(named),
    name: named.name,
    sync: named.sync,
    secrets: named.secrets,
    findings: named.findings,
  }
}

/** A further endpoint of a source, given as a path or as a whole URL. Undefined if it is not under `baseUrl`. */
export function readCall(
  typed: string,
  baseUrl: string,
  found: FoundSecrets,
): Pick<Endpoint, 'sync' | 'path' | 'query'> | undefined {
  const base = `${baseUrl.replace(/\/$/, '')}/`
  const relative = typed.startsWith(base) ? typed.slice(base.length - 1) : typed
  if (SCHEME.test(relative)) return undefined
  const [path = '', ...search] = relative.split('?')
  return { sync: nameOfPath(path), path, query: readFields(search.join('?'), new Templates(found)) }
}

/** Splits `user:password@` off a URL. Undefined if it has none. */
export function liftLogin(address: string, found: FoundSecrets) {
  const login = URL.canParse(address) ? userInfoOf(new URL(address)) : undefined
  if (!login) return undefined
  return {
    auth: { type: 'basic', ...loginOf(...login, new Templates(found)) },
    url: address.replace(/\/\/[^/?#]*@/, '//'),
  }
}
