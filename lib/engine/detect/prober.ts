import { stringifyJson } from '../../json/stringify'
import type { Json } from '../../json/value'
import { InletError } from '../../model/errors'
import type { Call } from '../../model/schema/call'
import { recordsOf } from '../calls/records'
import { RequestPlan } from '../calls/request-plan'
import { RATE_LIMITED } from '../calls/verdict'
import type { Reply } from '../decode/reply'
import type { Scope } from '../expression/evaluate'
import type { Position } from '../paginate/paginator'

// Each answer is parsed and kept, so with very large ones only the likeliest guesses are tried.
const MOST_BYTES = 24 * 1024 * 1024

export interface Seen {
  reply: Reply
  records: Json[]
}

/** Sends variations of one call's request with the real engine. */
export class Prober {
  requests = 0
  /** Set once the API has asked for a pause, after which nothing more is tried. */
  isThrottled = false
  private bytes = 0
  private limit = Number.POSITIVE_INFINITY
  private readonly answers = new Map<string, Promise<Seen | undefined>>()

  constructor(
    private readonly plan: RequestPlan,
    readonly scope: Scope,
    readonly signal: AbortSignal,
  ) {}

  /** Starts a budget of requests. A proof that has begun is finished, even past it. */
  allow(requests: number): void {
    this.limit = this.requests + requests
  }

  get mayAsk(): boolean {
    return this.requests < this.limit && this.bytes < MOST_BYTES && !this.isThrottled
  }

  send(call: Call, position: Position = { value: null }): Promise<Reply> {
    this.requests++
    return new RequestPlan(call, this.plan.connection, this.plan.locate).send(this.scope, position, this.signal, true)
  }

  /** Undefined if the API refuses the request, as it well may a guess. The same guess is sent once. */
  attempt(call: Call, position: Position = { value: null }): Promise<Seen | undefined> {
    const { paginate, path, headers, query, form, json, body } = call
    const param = paginate && 'param' in paginate ? paginate.param : undefined
    const key = stringifyJson(
      [path, headers, query, form, json, body, param, position.value, position.link?.link].map((part) => part ?? null),
    )
    const answer = this.answers.get(key) ?? this.fetch(call, position)
    this.answers.set(key, answer)
    return answer
  }

  private async fetch(call: Call, position: Position): Promise<Seen | undefined> {
    if (this.isThrottled) return undefined
    try {
      const reply = await this.send(call, position)
      this.bytes += reply.response.body.size
      return { reply, records: reply.isIgnored ? [] : recordsOf(reply, call.records) }
    } catch (error) {
      this.signal.throwIfAborted()
      if (!(error instanceof InletError)) throw error
      this.isThrottled =
        error.code === 'limit' || error.message.startsWith(RATE_LIMITED) || / answered 429 /.test(error.message)
      return undefined
    }
  }
}
