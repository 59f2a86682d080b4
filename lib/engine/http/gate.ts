/** Lets a limited number of tasks be under way, first come first served. */
export class Gate {
  protected active = 0
  private readonly waiting = new Set<() => void>()

  constructor(protected limit: number) {}

  async pass<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    await this.enter(signal)
    try {
      return await work()
    } finally {
      this.active--
      this.admit()
    }
  }

  private enter(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted()
    return new Promise((resolve, reject) => {
      const leave = () => {
        this.waiting.delete(go)
        reject(signal.reason)
      }
      const go = () => {
        signal.removeEventListener('abort', leave)
        resolve()
      }
      signal.addEventListener('abort', leave, { once: true })
      this.waiting.add(go)
      this.admit()
    })
  }

  private admit(): void {
    for (const go of this.waiting) {
      if (this.active >= this.limit) return
      this.waiting.delete(go)
      this.active++
      go()
    }
  }
}
