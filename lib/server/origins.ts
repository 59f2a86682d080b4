import type { IncomingHttpHeaders } from 'node:http'
import { isIPv4 } from 'node:net'
import { hostname } from 'node:os'

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'))
}

export function addressOf(host: string, port: number): URL {
  return new URL(`http://${host.includes(':') ? `[${host}]` : host}:${port}`)
}

/** The addresses under which a browser may use the app. */
export function ownAddresses(host: string, port: number, publicUrl?: URL): URL[] {
  const loopback = [host, 'localhost', '127.0.0.1', '::1'].map((name) => addressOf(name, port))
  return publicUrl ? [...loopback, publicUrl] : loopback
}

/**
 * The address in a Host header, if no outsider can own it: an IP address, a name with no dot such as a container's, or
 * this machine's name. Any port will do, since it may be mapped.
 */
export function networkAddress(host = ''): URL[] {
  if (!URL.canParse(`http://${host}`)) return []
  const url = new URL(`http://${host}`)
  const name = url.hostname
  return isIPv4(name) || !name.includes('.') || name === hostname().toLowerCase() ? [url] : []
}

/** Why a request must be refused, if it must. */
export function refusalOf(headers: IncomingHttpHeaders, addresses: URL[]): string | undefined {
  // A page whose own name has been pointed at 127.0.0.1 is same-origin to the browser: only Host gives it away.
  if (!addresses.some(({ host }) => host === headers.host?.toLowerCase()))
    return 'Inlet does not answer under this host name. To allow it, set INLET_PUBLIC_URL to the address in your browser.'
  const foreignOrigin = headers.origin !== undefined && !addresses.some(({ origin }) => origin === headers.origin)
  // Images and scripts are requested without an Origin. Following a link to Inlet is fine.
  const embeddedElsewhere =
    /^(cross|same)-site$/.test(headers['sec-fetch-site'] ?? '') && headers['sec-fetch-dest'] !== 'document'
  return foreignOrigin || embeddedElsewhere ? 'Inlet does not answer requests made by other sites.' : undefined
}
