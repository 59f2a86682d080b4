import { listOf } from '../../json/value'
import { placing } from '../../model/errors'
import type { ConnectionConfig } from '../../model/schema/connection'
import type { Locate } from '../../model/source-file'
import type { Auth } from '../auth/auth'
import type { Session } from '../auth/session'
import type { Context } from '../context'
import { type Base, isOwnOrigin, renderBase, requestOf, withBase } from './base'
import { cookiesOf, withCookies } from './cookies'
import type { Draft } from './draft'
import type { HttpRequest, HttpResponse, Send } from './message'
import type { Network, Transmit } from './network'
import { NetworkFault } from './network-fault'
import { followTimeOf, MOST_REDIRECTS, redirectOf, tooManyRedirects, withoutSecrets } from './redirect'
import type { Throttle } from './throttle'

const MOST_RENEWALS = 3

export interface ConnectionParts {
  config: Omit<ConnectionConfig, 'url'> & { url?: string }
  locate: Locate
  context: Context
  network: Network
  throttle: Throttle
  auth?: Auth
  /** By origin. Only signing in keeps cookies from one request to the next. */
  jar?: Map<string, Record<string, string>>
}

/** A request is drafted anew for each attempt, because it may hold values of the session. */
export type Drafter = (base: Base) => Promise<Draft>

export interface Attempt {
  timeout: number
  signal: AbortSignal
}

export interface Followed extends HttpResponse {
  /** A write was answered by a redirect to its result, so it had its effect, whatever became of the rest. */
  tookEffect: boolean
}

/** The way to one API. It adds credentials to requests for its own origin, and to no others. */
export class Connection {
  private current?: { session?: Session; base: Promise<Base> }
  private readonly provenSessions = new WeakSet<Session>()

  constructor(readonly parts: ConnectionParts) {}

  /** Signs in, if that is needed. */
  async prepare(): Promise<{ session?: Session; base: Base }> {
    const { auth, config, context, locate } = this.parts
    const session = await auth?.sessions?.current().catch(placing(locate, 'auth'))
    if (!this.current || this.current.session !== session) {
      this.current = { session, base: renderBase(config, context.scope, session?.vars ?? {}, locate) }
    }
    return { session, base: await this.current.base }
  }

  /** One attempt at a request, with its redirects, and with a new session if the API refuses the old one. */
  attempt(drafter: Drafter, attempt: Attempt): Promise<Followed & { wasCrowded: boolean }> {
    const { throttle, auth } = this.parts
    return throttle.pass(attempt.signal, async () => {
      for (let renewals = 0; ; renewals++) {
        // A long wait may outlast a session, so the turn comes first.
        await throttle.awaitTurn(attempt.signal)
        const { session, base } = await this.prepare()
        const { round, isCrowded } = throttle
        const response = await this.follow(await drafter(base), base, session, attempt)
        throttle.note(response.status, round)
        const refused = response.status === 401 && isOwnOrigin(base, response.request.address.origin)
        if (session && !refused) this.provenSessions.add(session)
        // A brand-new session that is refused too will not be cured by another.
        const worthRenewing =
          session && (renewals === 0 || (this.provenSessions.has(session) && renewals < MOST_RENEWALS))
        if (!refused || !worthRenewing || response.tookEffect)
          return { ...response, wasCrowded: isCrowded || throttle.isCrowded }
        response.body.discard()
        auth?.sessions?.reject(session)
      }
    })
  }

  private async follow(draft: Draft, base: Base, session: Session | undefined, attempt: Attempt): Promise<Followed> {
    const { auth, network, jar, context } = this.parts
    let request = requestOf(draft, base)
    const written = 'path' in draft.target && draft.target.hasWrittenOrigin ? request.address.origin : undefined
    const sender = this.senderFor(
      attempt,
      base,
      (origin) => origin === written || (base.isWritten && isOwnOrigin(base, origin)),
    )
    const cookiesSet: string[] = []

    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const { origin } = request.address
      const isOwn = isOwnOrigin(base, origin)
      const allowed = isOwn
        ? withBase(request, draft, base)
        : origin === written
          ? request
          : withoutSecrets(request, context.masker)
      const outgoing = withCookies(allowed, jar?.get(origin))
      const send = (transmit: Transmit) =>
        isOwn && auth ? auth.send(outgoing, sender(transmit), session) : sender(transmit)(outgoing)
      const tookEffect = request.method !== draft.method
      const sending = isOwn && auth?.needsOneSocket ? network.onOneSocket(send) : send(network.transmit)
      const response = await sending.catch((error) => {
        if (tookEffect && error instanceof NetworkFault) error.reached = true
        throw error
      })

      jar?.set(origin, { ...jar.get(origin), ...cookiesOf(response) })
      cookiesSet.push(...listOf(response.headers['set-cookie']))
      const next = redirectOf(request, response)
      if (!next) {
        const headers = cookiesSet.length > 0 ? { ...response.headers, 'set-cookie': cookiesSet } : response.headers
        return { ...response, headers, tookEffect }
      }
      response.body.discard()
      const time = followTimeOf(response)
      if (time !== undefined) await context.waitUntil(time, 'the time that the API asked for', attempt.signal)
      request = next
    }
    throw tooManyRedirects(request)
  }

  /** Counts each request on the wire. The first has had its turn; a redirect or a handshake waits for another. */
  private senderFor(
    attempt: Attempt,
    base: Base,
    isWritten: (origin: string) => boolean,
  ): (transmit: Transmit) => Send {
    const { throttle, context } = this.parts
    const onBytes = (count: number) => {
      context.tally.bytes += count
    }
    let sent = 0
    return (transmit) => async (request: HttpRequest) => {
      const { origin } = request.address
      if (sent++ > 0 && isOwnOrigin(base, origin)) await throttle.awaitTurn(attempt.signal)
      context.tally.requests++
      const response = transmit(request, { ...attempt, onBytes, steered: !isWritten(origin) })
      return context.tap ? context.tap.watch(request, response, attempt.signal) : response
    }
  }
}
