import { stringifyJson } from '../../json/stringify'
import type { Position } from './paginator'

interface Fetch<T> {
  result: Promise<T>
  stop: AbortController
}

/** Requests that were sent before their turn. An error in one counts only if its turn comes. */
export class LookAhead<T> {
  private fetches = new Map<string, Fetch<T>>()
  private current?: Fetch<T>
  private readonly cancel = () => this.close()

  constructor(
    private readonly fetch: (position: Position, signal: AbortSignal) => Promise<T>,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', this.cancel)
  }

  /** Has exactly these positions under way. */
  want(positions: Position[]): void {
    this.signal.throwIfAborted()
    const wanted = new Map(positions.map((position) => [stringifyJson(position.value), position]))
    for (const [key, { stop }] of this.fetches) if (!wanted.has(key)) stop.abort()
    const earlier = this.fetches
    this.fetches = new Map([...wanted].map(([key, position]) => [key, earlier.get(key) ?? this.start(position)]))
  }

  take(position: Position): Promise<T> {
    this.signal.throwIfAborted()
    const key = stringifyJson(position.value)
    this.current = this.fetches.get(key) ?? this.start(position)
    this.fetches.delete(key)
    return this.current.result.finally(() => {
      this.current = undefined
    })
  }

  close(): void {
    this.signal.removeEventListener('abort', this.cancel)
    this.current?.stop.abort()
    for (const { stop } of this.fetches.values()) stop.abort()
    this.fetches.clear()
  }

  private start(position: Position): Fetch<T> {
    const stop = new AbortController()
    const result = this.fetch(position, stop.signal)
    result.catch(() => {})
    return { result, stop }
  }
}
