import type { ConnectionConfig } from '../../model/schema/connection'
import { parseDuration } from '../../model/syntax/duration'
import type { Context } from '../context'
import { Gate } from './gate'

const SUCCESSES_TO_GROW = 4
const MOST_CAUTION = 256

/** Keeps a connection to what its API will bear: so many requests at once, so many in a span, and none during a pause. */
export class Throttle extends Gate {
  /** Counts how often the limit shrank. A refusal of a request from before the last time is old news. */
  round = 0
  private successes = 0
  private caution = 1
  private refusedAt = Infinity
  private pause = { until: 0, reason: '' }
  private readonly queue = new Gate(1)

  constructor(
    private readonly config: Pick<ConnectionConfig, 'concurrency' | 'rateLimit'>,
    private readonly id: string,
    private readonly context: Context,
  ) {
    super(config.concurrency)
  }

  get isCrowded(): boolean {
    return this.active > 1
  }

  /** Halves the limit on 429 and 503, and raises it by one after a run of successes. */
  note(status: number, round: number): void {
    if (status === 429 || status === 503) {
      if (round !== this.round) return
      this.round++
      this.successes = 0
      // Each refusal at the same height makes the next try at it rarer.
      this.caution = this.limit === this.refusedAt ? Math.min(this.caution * 4, MOST_CAUTION) : 4
      this.refusedAt = this.limit
      this.limit = Math.max(1, this.limit >> 1)
    } else if (this.limit < this.config.concurrency) {
      const needed = SUCCESSES_TO_GROW * (this.limit + 1 === this.refusedAt ? this.caution : 1)
      if (++this.successes < needed) return
      this.successes = 0
      this.limit++
    }
  }

  pauseUntil(until: number, reason: string): void {
    if (until > this.pause.until) this.pause = { until, reason }
  }

  /** Resolves when one more request may be sent. */
  async awaitTurn(signal: AbortSignal): Promise<void> {
    const { rateLimit } = this.config
    await this.awaitPause(signal)
    if (!rateLimit) return
    // The API counts arrivals, and the time on the way varies, so the span is taken a little long.
    const span = parseDuration(rateLimit.per)
    const padded = span + Math.min(span / 10, 1000)
    await this.queue.pass(signal, async () => {
      for (let wait = 1; wait > 0; ) {
        await this.awaitPause(signal)
        wait = await this.context.commons.takeSlot(this.id, rateLimit.requests, padded)
        await this.context.waitUntil(Date.now() + wait, 'the rate limit', signal)
      }
    })
  }

  private async awaitPause(signal: AbortSignal): Promise<void> {
    while (Date.now() < this.pause.until) await this.context.waitUntil(this.pause.until, this.pause.reason, signal)
  }
}
