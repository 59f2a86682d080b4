import { processWide } from './process-wide'

const MOST_ENTRIES = 1000

/** Values kept in this process for a while, and no more than a thousand of them. */
export class Expiring<T> {
  private readonly entries: Map<string, { value: T; until: number }>

  constructor(
    name: string,
    private readonly lifeMs: number,
  ) {
    this.entries = processWide(name, () => new Map())
  }

  set(key: string, value: T): void {
    this.entries.set(key, { value, until: Date.now() + this.lifeMs })
    if (this.entries.size > MOST_ENTRIES) this.entries.delete(this.entries.keys().next().value as string)
  }

  get(key: string): T | undefined {
    const entry = this.entries.get(key)
    return entry && entry.until > Date.now() ? entry.value : undefined
  }

  /** Gives a value once. */
  take(key: string): T | undefined {
    const value = this.get(key)
    this.entries.delete(key)
    return value
  }
}
