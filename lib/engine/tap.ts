import type { RequestPlan } from './calls/request-plan'
import type { Context } from './context'
import type { Reply } from './decode/reply'
import type { Scope } from './expression/evaluate'
import type { HttpRequest, HttpResponse } from './http/message'
import type { Position } from './paginate/paginator'

/** One page that a call wants. */
export interface Asking {
  plan: RequestPlan
  scope: Scope
  position: Position
  signal: AbortSignal
}

/** Stands between the calls and the network. It, and not the engine, then decides which requests may be sent. */
export interface Tap {
  join(context: Context): void
  /** Gives the reply, from `send` or from elsewhere. Signing in does not come through here. */
  reply(asking: Asking, send: (signal: AbortSignal) => Promise<Reply>): Promise<Reply>
  /** Sees each request on the wire. `signal` is the one given to `send`, unless the request is for signing in. */
  watch(request: HttpRequest, response: Promise<HttpResponse>, signal: AbortSignal): Promise<HttpResponse>
}
