import type { Outcome, Progress, Walk } from './reports'

const MOST_WARNINGS = 50

/** The running counts of one run. */
export class Tally {
  rows = 0
  requests = 0
  retries = 0
  bytes = 0
  private waiting?: { until: number; reason: string }
  private readonly started = performance.now()
  private readonly walks = new Map<object, Walk>()
  private readonly warnings = new Set<string>()

  warn(message: string): void {
    if (this.warnings.size < MOST_WARNINGS) this.warnings.add(message)
  }

  waitUntil(until: number, reason: string): void {
    if (until > (this.waiting?.until ?? 0)) this.waiting = { until, reason }
  }

  /** A call that is walked many times is reported once, with its sums. */
  addWalk(id: object, walk: Walk): void {
    const earlier = this.walks.get(id)
    this.walks.set(id, {
      ...walk,
      ...(earlier && { times: (earlier.times ?? 1) + 1 }),
      pages: walk.pages + (earlier?.pages ?? 0),
      records: walk.records + (earlier?.records ?? 0),
    })
  }

  progress(phase: Progress['phase']): Progress {
    const { rows, requests, bytes, waiting } = this
    const worthShowing = waiting && waiting.until - Date.now() > 1000
    const held = worthShowing ? { until: new Date(waiting.until).toISOString(), reason: waiting.reason } : undefined
    return { phase, rows, requests, bytes, waiting: held }
  }

  outcome(): Outcome {
    const { requests, retries, bytes } = this
    const milliseconds = Math.round(performance.now() - this.started)
    return { requests, retries, bytes, milliseconds, walks: [...this.walks.values()], warnings: [...this.warnings] }
  }
}
