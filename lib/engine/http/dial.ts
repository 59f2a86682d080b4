// Opens a socket one step at a time, so that each can be judged, timed and blamed by itself.
import { lookup } from 'node:dns/promises'
import { once } from 'node:events'
import net, { type LookupFunction, type Socket } from 'node:net'
import type { ConnectionOptions, TLSSocket } from 'node:tls'
import type { Context } from '../context'
import { hostnameOf, portOf } from './address'
import { explainFault, NetworkFault, type Peer } from './network-fault'
import { type HttpProxy, proxyRefusal } from './proxy'
import type { TlsSettings } from './tls-settings'
import { type Step, traced } from './trace'

const LONGEST_STEP_MS = 15_000
// Node's own 250 ms gives up on a distant server before it can answer.
const NEXT_ADDRESS_MS = 1000

/** The way to one origin. */
export interface Line {
  target: URL
  steered: boolean
  proxy?: HttpProxy
  tls: TlsSettings
  context: Context
  /** Ends every socket of the line. */
  closing: AbortSignal
}

export async function addressesOf(hostname: string): Promise<string[]> {
  return net.isIP(hostname) ? [hostname] : (await lookup(hostname, { all: true })).map(({ address }) => address)
}

export async function dial(line: Line, servername?: string): Promise<Socket> {
  const { target, steered, proxy, tls, context } = line
  const api = { name: target.host, setting: '"url"' }
  const first = proxy?.url ?? target
  const hostname = hostnameOf(first)
  const step = <T>(name: Step['name'], peer: Peer, work: () => Promise<T>, describe: (result: T) => string) =>
    traced(context.trace, { origin: target.origin, name }, work, describe).catch((error) => {
      if (error.name !== 'AbortError') throw explainFault(error, peer, false)
      const fix = `Check ${peer.setting}, and any firewall on the way.`
      throw new NetworkFault(`Connecting to ${peer.name} timed out.`, fix, { passing: true })
    })

  const addresses = await step(
    'dns',
    proxy ?? api,
    async () => context.addresses.admit({ hostname, steered: steered && !proxy }, await addressesOf(hostname)),
    (found) => `${proxy ? 'The proxy ' : ''}${hostname} is ${net.isIP(hostname) ? 'an address' : found.join(', ')}`,
  )
  let connectedTo = ''
  const socket = await step(
    'connect',
    proxy ?? api,
    async () => {
      const plain = await connect(hostname, addresses, portOf(first), line.closing)
      connectedTo = `${plain.remoteAddress}, port ${plain.remotePort}`
      if (proxy) return throughProxy(plain, proxy, line)
      context.addresses.noteConnected(hostname, plain.remoteAddress ?? '')
      return plain
    },
    () => (proxy ? `Through ${proxy.name} (${connectedTo}), from ${proxy.setting}` : connectedTo),
  )
  if (target.protocol === 'http:') return socket
  return step('tls', api, () => secure(socket, target, steered ? tls.others : tls.own, servername), describeTls)
}

/** Connects to the addresses that were judged, with no second look-up that could give others. */
function connect(host: string, addresses: string[], port: number, signal: AbortSignal): Promise<Socket> {
  const found = addresses.map((address) => ({ address, family: net.isIP(address) }))
  const pinned: LookupFunction = (_host, _options, done) => process.nextTick(done, null, found)
  signal.throwIfAborted()
  const socket = net.connect({
    host,
    port,
    lookup: pinned,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: NEXT_ADDRESS_MS,
  })
  const end = () => socket.destroy()
  signal.addEventListener('abort', end)
  socket.once('close', () => signal.removeEventListener('abort', end))
  return ready(socket.setNoDelay(true).setKeepAlive(true, 60_000), 'connect')
}

/** Plain HTTP needs no tunnel, and most proxies allow none to port 80. */
async function throughProxy(plain: Socket, proxy: HttpProxy, { target, tls }: Line): Promise<Socket> {
  const socket = proxy.url.protocol === 'https:' ? await secure(plain, proxy.url, tls.others) : plain
  if (target.protocol === 'http:') return socket
  const { request } = await import('node:http')
  const path = `${target.hostname}:${portOf(target)}`
  const headers = { host: path, connection: 'keep-alive', ...proxy.headers }
  const asking = request({ method: 'CONNECT', path, headers, createConnection: () => socket }).on('error', () => {})
  try {
    const [{ statusCode }] = await once(asking.end(), 'connect', { signal: AbortSignal.timeout(LONGEST_STEP_MS) })
    if (statusCode >= 300) throw proxyRefusal(proxy, statusCode, path)
    return socket
  } catch (error) {
    socket.destroy()
    throw error
  }
}

async function secure(socket: Socket, url: URL, options: ConnectionOptions, name?: string): Promise<TLSSocket> {
  const { connect } = await import('node:tls')
  const host = hostnameOf(url)
  const servername = name || (net.isIP(host) ? undefined : host)
  return ready(connect({ ...options, socket, host, servername, ALPNProtocols: ['http/1.1'] }), 'secureConnect')
}

async function ready<T extends Socket>(socket: T, event: string): Promise<T> {
  // A TLS alert leaves its socket open, and undici would then report the hang-up that follows, and not its reason.
  socket.on('error', (error) => socket.destroy(error))
  try {
    await once(socket, event, { signal: AbortSignal.timeout(LONGEST_STEP_MS) })
    return socket
  } catch (error) {
    socket.destroy()
    throw error
  }
}

function describeTls(socket: TLSSocket): string {
  const { subject, subjectaltname, issuer, valid_to: validTo } = socket.getPeerCertificate()
  const expiry = new Date(validTo).toJSON()?.slice(0, 10)
  const certificate = `certificate for ${subject?.CN ?? subjectaltname}, from ${issuer?.CN ?? issuer?.O}, valid until ${expiry}`
  return `${socket.getProtocol()}, ${certificate}${socket.authorized ? '' : ', NOT trusted'}`
}
