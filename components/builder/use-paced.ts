import { useState } from 'react'

/** Keys that follow each other sooner than this are one burst of typing. */
export const BURST_MILLISECONDS = 200

class Paced<T> {
  private readonly listeners = new Set<() => void>()
  private burst?: ReturnType<typeof setTimeout>

  constructor(
    public current: T,
    private readonly draw: (value: T) => void,
  ) {}

  subscribe = (listener: () => void) => {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  flush = () => {
    clearTimeout(this.burst)
    this.burst = undefined
    this.draw(this.current)
  }

  show = (value: T) => {
    this.keep(value)
    this.flush()
  }

  /** The first value of a burst is drawn at once, and the last when it ends. */
  showSoon = (value: T) => {
    this.keep(value)
    if (this.burst === undefined) this.draw(value)
    clearTimeout(this.burst)
    this.burst = setTimeout(this.flush, BURST_MILLISECONDS)
  }

  private keep(value: T) {
    this.current = value
    for (const listener of this.listeners) listener()
  }
}

/** State that much of the screen reads, and so should not be drawn for each key. Subscribers see every value. */
export function usePaced<T extends object>(initial: () => T): [drawn: T, latest: Paced<T>] {
  const [drawn, draw] = useState(initial)
  const [latest] = useState(() => new Paced(drawn, draw))
  return [drawn, latest]
}
