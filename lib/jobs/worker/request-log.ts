import { STATUS_CODES } from 'node:http'
import type { RequestPlan } from '../../engine/calls/request-plan'
import type { Context } from '../../engine/context'
import type { Reply } from '../../engine/decode/reply'
import { hrefOf } from '../../engine/http/address'
import type { HttpRequest, HttpResponse } from '../../engine/http/message'
import { showUrl } from '../../engine/replay/show-request'
import type { Asking, Tap } from '../../engine/tap'
import { describeCall } from '../../model/all-calls'
import { callIdOf } from '../../model/call-id'
import { messageOf } from '../../model/errors'
import type { CallSpan, LoggedRequest, RunDetails } from '../../store/run-details'

const MOST_ERRORS = 1000
const MOST_SAMPLED = 500
const LONGEST_URL = 2000

/** One page that a call wants, which may take several requests. */
interface Page {
  span: CallSpan
  hasFailed?: boolean
}

/** A run's requests, in bounded memory: its errors and retries, and an even sample of the rest. */
export class RequestLog implements Tap {
  context?: Context
  answered = 0
  private sent = 0
  private ordinary = 0
  private stride = 1
  private sampled: LoggedRequest[] = []
  private readonly errors: LoggedRequest[] = []
  private readonly spans = new Map<RequestPlan['call'] | undefined, CallSpan>()
  private readonly pages = new Map<AbortSignal, Page>()

  join(context: Context): void {
    this.context = context
  }

  async reply({ plan, signal }: Asking, send: (signal: AbortSignal) => Promise<Reply>): Promise<Reply> {
    // A signal of its own is how the requests for this page are known on the wire.
    const own = new AbortController()
    const abort = () => own.abort(signal.reason)
    signal.throwIfAborted()
    signal.addEventListener('abort', abort)
    this.pages.set(own.signal, { span: this.spanOf(plan) })
    try {
      return await send(own.signal)
    } finally {
      signal.removeEventListener('abort', abort)
      this.pages.delete(own.signal)
    }
  }

  async watch(request: HttpRequest, response: Promise<HttpResponse>, signal: AbortSignal): Promise<HttpResponse> {
    const page = this.pages.get(signal) ?? { span: this.spanOf() }
    const [number, began] = [++this.sent, Date.now()]
    const note = (outcome: Pick<LoggedRequest, 'status' | 'bytes' | 'error'>) => {
      const { span, hasFailed: retry } = page
      page.hasFailed = outcome.error !== undefined
      span.endedAt = new Date().toISOString()
      span.requests++
      span.errors += page.hasFailed ? 1 : 0
      span.bytes += outcome.bytes ?? 0
      this.answered++
      const list =
        page.hasFailed || retry ? this.errors : this.ordinary++ % this.stride === 0 ? this.sampled : undefined
      if (!list) return
      // Masked at once, since a value that was computed from a secret is known only for a while.
      const url = showUrl(hrefOf(request.address), (this.context as Context).masker).slice(0, LONGEST_URL)
      const [time, milliseconds] = [new Date(began).toISOString(), Date.now() - began]
      list.push({
        number,
        time,
        call: span.call,
        method: request.method,
        url,
        milliseconds,
        retry: retry || undefined,
        ...outcome,
      })
      this.trim()
    }
    try {
      const answer = await response
      const { status, body } = answer
      note({
        status,
        bytes: body.size,
        error: status >= 400 ? (STATUS_CODES[status] ?? `Status ${status}`) : undefined,
      })
      return answer
    } catch (error) {
      // A page that was fetched ahead, and then not needed, is no error.
      note({ error: signal.aborted ? undefined : messageOf(error) })
      throw error
    }
  }

  show({ masker }: Context): Pick<RunDetails, 'timeline' | 'requests' | 'requestCount' | 'requestCap'> {
    const requests = [...this.errors, ...this.sampled].sort((a, b) => a.number - b.number)
    const errors =
      this.errors.length < MOST_ERRORS ? 'every error and retry' : 'the first and the last 500 errors and retries'
    const others = this.stride === 1 ? 'all' : `one in ${this.stride}`
    return {
      timeline: masker.maskAll([...this.spans.values()]),
      requests: requests.map((each) => ({
        ...each,
        url: masker.mask(each.url),
        error: each.error && masker.excerpt(each.error),
      })),
      requestCount: this.answered,
      requestCap:
        requests.length < this.answered ? `The log keeps ${errors}, and ${others} of the other requests.` : undefined,
    }
  }

  private trim(): void {
    if (this.errors.length > MOST_ERRORS) this.errors.splice(MOST_ERRORS / 2, 1)
    if (this.sampled.length <= MOST_SAMPLED) return
    this.sampled = this.sampled.filter((_, index) => index % 2 === 0)
    this.stride *= 2
  }

  private spanOf(plan?: RequestPlan): CallSpan {
    const known = this.spans.get(plan?.call)
    if (known) return known
    const now = new Date().toISOString()
    const names = plan
      ? { call: callIdOf(plan.locate().path), label: describeCall(plan.call) }
      : { label: 'Signing in' }
    const span = { ...names, startedAt: now, endedAt: now, requests: 0, errors: 0, bytes: 0 }
    this.spans.set(plan?.call, span)
    return span
  }
}
