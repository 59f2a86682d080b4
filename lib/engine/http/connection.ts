import type { Dispatcher } from 'undici'
import { placed } from '../../model/errors'
import type { ConnectionConfig } from '../../model/schema/connection'
import type { Locate } from '../../model/source-file'
import type { Auth } from '../auth/auth'
import { createAuth } from '../auth/registry'
import type { Context } from '../context'
import { renderText } from '../expression/render'
import { type Address, appendPath, type Pairs, resolve, withDefaultQuery, withQuery } from './address'
import { type Draft, renderFields, renderHeaders } from './draft'
import { Gate } from './gate'
import { type HttpRequest, type HttpResponse, mergeHeaders, type RequestHeaders, type Send } from './message'
import { MOST_REDIRECTS, redirectOf, tooManyRedirects, withoutSecrets } from './redirect'
import { createDispatcher, transmit } from './transport'

/** The connection's own part of every request. */
interface Base {
  address: Address
  headers: RequestHeaders
  query: Pairs
}

/** The way to one API. It adds credentials to requests for its own origin, and to no others. */
export class Connection {
  private readonly gate: Gate
  private readonly dispatcher: Dispatcher = createDispatcher()

  private constructor(
    readonly config: ConnectionConfig,
    readonly locate: Locate,
    readonly context: Context,
    readonly base: Base,
    private readonly auth: Auth,
  ) {
    this.gate = new Gate(config.concurrency)
    context.signal.addEventListener('abort', () => void this.dispatcher.destroy(), { once: true })
  }

  static async open(config: ConnectionConfig, locate: Locate, context: Context): Promise<Connection> {
    const { scope, masker } = context
    const at = <T>(key: string, work: Promise<T>) => work.catch((error) => Promise.reject(placed(error, locate(key))))
    const address = await at('url', renderText(config.url, scope).then(resolve))
    const headers = mergeHeaders(await at('headers', renderHeaders(config.headers, scope)))
    const query = [...(await at('query', renderFields(config.query, scope))), ...new URLSearchParams(address.query)]
    const auth = await at('auth', createAuth(config.auth, { text: (template) => renderText(template, scope), masker }))
    return new Connection(config, locate, context, { address: { ...address, query: '' }, headers, query }, auth)
  }

  /** One attempt at a request, with its redirects. */
  attempt(draft: Draft, timeout: number, signal: AbortSignal): Promise<HttpResponse> {
    const { tally, masker } = this.context
    const send: Send = (request) => {
      tally.requests++
      return transmit(this.dispatcher, request, {
        signal,
        timeout,
        onBytes: (count) => {
          tally.bytes += count
        },
      })
    }
    return this.gate.pass(signal, async () => {
      const { method, target, body } = draft
      let request: HttpRequest = { method, address: this.addressOf(draft), headers: mergeHeaders(draft.headers), body }
      const chosenByUser = 'path' in target ? request.address.origin : undefined
      for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
        const { origin } = request.address
        const response = this.owns(origin)
          ? await this.auth.send(this.withBase(request, draft), send)
          : await send(origin === chosenByUser ? request : withoutSecrets(request, masker))
        const next = redirectOf(request, response)
        if (!next) return response
        request = next
      }
      throw tooManyRedirects(request)
    })
  }

  /** The same host over HTTPS is no stranger: many APIs redirect from http:// to there. */
  private owns(origin: string): boolean {
    const own = this.base.address.origin
    return origin === own || origin === own.replace(/^http:/, 'https:')
  }

  private addressOf({ target, query }: Draft): Address {
    const { address } = this.base
    if ('path' in target) return withQuery(appendPath(address, target.path), query)
    if (target.link === '') return withQuery(address, query)
    return withQuery(resolve(target.link, target.foundAt ?? appendPath(address, '/')), query)
  }

  private withBase(request: HttpRequest, draft: Draft): HttpRequest {
    const removed = Object.fromEntries(Object.entries(draft.headers).filter(([, value]) => value === null))
    const headers = mergeHeaders(this.base.headers, removed, request.headers)
    return { ...request, address: withDefaultQuery(request.address, this.base.query), headers }
  }
}
