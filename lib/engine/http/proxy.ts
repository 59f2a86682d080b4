import { BlockList, isIP } from 'node:net'
import { unescape as decodePercent } from 'node:querystring'
import type { ProxyConfig } from '../../model/schema/transport'
import type { Context } from '../context'
import { renderText } from '../expression/render'
import type { Masker } from '../masker'
import { hostnameOf, portOf } from './address'
import { familyOf } from './address-kind'
import { NetworkFault, type Peer } from './network-fault'

export interface HttpProxy extends Peer {
  url: URL
  /** What every request to the proxy carries. */
  headers: Record<string, string>
}

export async function configuredProxy(config: ProxyConfig, { scope, masker }: Context): Promise<HttpProxy | undefined> {
  const { url, username = '', password = '' } = typeof config === 'string' ? { url: config } : config
  const address = await renderText(url, scope)
  const user = { username: await renderText(username, scope), password: await renderText(password, scope) }
  return address ? proxyAt(address, '"proxy"', masker, user) : undefined
}

/** Reads the variables as curl does, in either letter case. */
export function proxyFromEnvironment(target: URL, masker: Masker, env = process.env): HttpProxy | undefined {
  const variable = [`${target.protocol.slice(0, -1)}_proxy`, 'all_proxy']
    .flatMap((name) => [name, name.toUpperCase()])
    .find((name) => env[name])
  // The demo API is served by Inlet itself, where no proxy could reach it.
  if (!variable || target.origin === env.INLET_URL) return undefined
  const exemptions = (env.no_proxy || env.NO_PROXY || '').toLowerCase().split(/[\s,]+/)
  if (exemptions.some((entry) => entry && exempts(entry, target))) return undefined
  return proxyAt(env[variable] as string, variable, masker)
}

function exempts(entry: string, target: URL): boolean {
  const hostname = hostnameOf(target)
  const [, start = '', bits] = /^(.+)\/(\d+)$/.exec(entry) ?? []
  if (isIP(start) && Number(bits) <= (isIP(start) === 4 ? 32 : 128)) {
    const range = new BlockList()
    range.addSubnet(start, Number(bits), familyOf(start))
    return range.check(hostname, familyOf(hostname))
  }
  if (entry === '*' || entry === hostname) return true
  const [, name, port] = /^\*?\.?\[?(.*?)\]?(?::(\d+))?$/.exec(entry) ?? []
  return (hostname === name || hostname.endsWith(`.${name}`)) && (!port || Number(port) === portOf(target))
}

function proxyAt(
  text: string,
  setting: string,
  masker: Masker,
  user?: { username: string; password: string },
): HttpProxy {
  const written = text.includes('://') ? text.trim() : `http://${text.trim()}`
  const url = URL.canParse(written) ? new URL(written) : undefined
  // The text is not quoted, since it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol) || url.pathname !== '/' || url.search || url.hash) {
    throw new NetworkFault(
      `${setting} is not the address of an HTTP or HTTPS proxy.`,
      'Write it as http://proxy.example.com:3128. In a password inside it, write # / ? as %23 %2F %3F. SOCKS is not supported.',
      { stage: 'connect' },
    )
  }
  const username = user?.username || decodePercent(url.username)
  const password = user?.password || decodePercent(url.password)
  const token = username || password ? Buffer.from(`${username}:${password}`).toString('base64') : ''
  masker.add(password)
  masker.add(token)
  return {
    name: `the proxy ${url.host}`,
    setting,
    url,
    headers: token ? { 'proxy-authorization': `Basic ${token}` } : {},
  }
}

export function proxyRefusal({ url, setting, headers }: HttpProxy, status: number, target: string): NetworkFault {
  if (status === 407) {
    const cause =
      'proxy-authorization' in headers ? 'refused the user name and password' : 'wants a user name and password'
    const fix = `Check the user name and password in ${setting}.`
    return new NetworkFault(`The proxy ${url.host} ${cause} (status 407).`, fix, { stage: 'connect' })
  }
  return new NetworkFault(
    `The proxy ${url.host} did not connect to ${target} (status ${status}).`,
    `Check "url", and that the proxy in ${setting} allows this host and port.`,
    { stage: 'connect', passing: status >= 500 || status === 429 },
  )
}
