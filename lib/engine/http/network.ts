import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Dispatcher } from 'undici'
import Client from 'undici/lib/dispatcher/client.js'
import Pool from 'undici/lib/dispatcher/pool.js'
import { placing } from '../../model/errors'
import type { ConnectionConfig } from '../../model/schema/connection'
import { type Locate, within } from '../../model/source-file'
import type { Context } from '../context'
import { hostnameOf, hrefOf, targetOf } from './address'
import { addressesOf, dial, type Line } from './dial'
import { LONGEST_HEAD, withStrictFraming } from './framing'
import { type HttpRequest, type HttpResponse, mergeHeaders } from './message'
import { configuredProxy, type HttpProxy, proxyFromEnvironment, proxyRefusal } from './proxy'
import type { TlsSettings } from './tls-settings'
import { traced } from './trace'
import { type Sending, transmit } from './transport'

// Behind a proxy, outside names often have no answer at all.
const LONGEST_SIDE_LOOKUP_MS = 1000

export interface Route extends Sending {
  /** Whether a response, and not the source file, chose this request's origin. */
  steered: boolean
}

export type Transmit = (request: HttpRequest, route: Route) => Promise<HttpResponse>

interface OpenLine extends Line {
  dispatcher: Dispatcher
  /** The target's addresses as this machine sees them, if it goes through a proxy. */
  seenHere?: Promise<string[]>
}

/** Written and steered requests share no socket, because they differ in their certificate and in where they may go. */
type Lines = Map<string, OpenLine>

/** The sockets of one connection. */
export class Network {
  private readonly pooled: Lines = new Map()
  // Not the run's own signal: a token that is being renewed must arrive even after a cancellation.
  private readonly closing = new AbortController()

  private constructor(
    private readonly context: Context,
    private readonly tls: TlsSettings,
    private readonly proxy?: HttpProxy,
  ) {
    setMaxListeners(0, this.closing.signal)
    context.onClose(() => {
      close(this.pooled)
      this.closing.abort()
    })
  }

  static async open(
    config: Pick<ConnectionConfig, 'tls' | 'proxy'>,
    locate: Locate,
    context: Context,
  ): Promise<Network> {
    const tls = config.tls
      ? await (await import('./tls-settings')).tlsSettingsOf(config.tls, within(locate, 'tls'), context)
      : { own: {}, others: {} }
    const proxy = await configuredProxy(config.proxy ?? '', context).catch(placing(locate, 'proxy'))
    return new Network(context, tls, proxy)
  }

  get isInsecure(): boolean {
    return this.tls.own.rejectUnauthorized === false
  }

  readonly transmit: Transmit = (request, route) => this.send(this.pooled, Pool, request, route)

  /** For a handshake that belongs to a socket: everything that `work` sends to one origin goes over the same one. */
  async onOneSocket<T>(work: (transmit: Transmit) => Promise<T>): Promise<T> {
    const lines: Lines = new Map()
    return work((request, route) => this.send(lines, Client, request, route)).finally(() => close(lines))
  }

  private async send(
    lines: Lines,
    Sockets: typeof Pool | typeof Client,
    request: HttpRequest,
    route: Route,
  ): Promise<HttpResponse> {
    const { address } = request
    const { steered } = route
    const key = `${steered} ${address.origin}`
    const line = lines.get(key) ?? this.openLine(new URL(address.origin), steered, Sockets)
    lines.set(key, line)
    const { target, proxy, dispatcher, seenHere } = line
    const forwarder = target.protocol === 'http:' ? proxy : undefined
    const wire = forwarder
      ? { path: hrefOf(address), headers: mergeHeaders(request.headers, forwarder.headers) }
      : { path: targetOf(address), headers: request.headers }

    const exchange = async () => {
      const destination = { hostname: hostnameOf(target), steered }
      if (seenHere) this.context.addresses.admitThroughProxy(destination, await seenHere)
      else this.context.addresses.admitAgain(destination)
      const response = await transmit(dispatcher, request, { ...route, ...wire, via: proxy?.name })
      if (!forwarder || response.status !== 407) return response
      response.body.discard()
      throw proxyRefusal(forwarder, response.status, target.host)
    }
    return traced(
      this.context.trace,
      { origin: address.origin, name: 'response' },
      exchange,
      ({ status }) => `Status ${status}`,
    )
  }

  private openLine(target: URL, steered: boolean, Sockets: typeof Pool | typeof Client): OpenLine {
    const { context, tls } = this
    const proxy = this.proxy ?? proxyFromEnvironment(target, context.masker)
    const line = { target, steered, proxy, tls, context, closing: this.closing.signal }
    const dispatcher = new Sockets(target.origin, {
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: LONGEST_HEAD,
      connect: ({ servername }, done) =>
        void dial(line, servername).then(
          (socket) => done(null, withStrictFraming(socket)),
          (error) => done(error, null),
        ),
    })
    return { ...line, dispatcher, seenHere: proxy && lookAside(hostnameOf(target)) }
  }
}

function lookAside(hostname: string): Promise<string[]> {
  return Promise.race([addressesOf(hostname).catch(() => []), sleep(LONGEST_SIDE_LOOKUP_MS, [], { ref: false })])
}

/** Does not wait, because undici would wait for a socket that is still connecting. */
function close(lines: Lines): void {
  for (const { dispatcher } of lines.values()) dispatcher.destroy().catch(() => {})
}
