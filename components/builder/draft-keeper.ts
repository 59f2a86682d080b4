import { fetchResult } from '@/lib/builder/result'
import type { Problem } from '@/lib/model/errors'
import type { DraftWrite, Head, Stamp } from '@/lib/store/drafts'

/** A browser refuses to send more than 64 kB once its page has gone. */
const KEEPALIVE_CHARACTERS = 15_000

export interface Keeping {
  /** The text that the server is known to have. */
  stored: string
  /** What another tab or person has written, which this tab must not replace unawares. */
  theirs?: Head
  /** Why the last write did not reach the server. */
  fault?: Problem
}

/** Keeps one tab's draft on the server. Until the server has it, it also stays in the tab's own storage. */
export class DraftKeeper {
  base: number
  stamp: Stamp = { writer: crypto.getRandomValues(new Uint32Array(3)).join('-'), turn: 0 }
  private seen?: Stamp
  private state: Keeping
  private queue: Promise<unknown> = Promise.resolve()
  private readonly url: string
  private readonly storageKey: string

  constructor(
    id: string,
    head: Head,
    private readonly textNow: () => string,
    private readonly onChange: (state: Keeping) => void,
  ) {
    this.url = `/api/sources/${id}/draft`
    this.storageKey = `inlet-unsent-draft:${id}`
    this.base = head.base
    this.seen = head.stamp
    this.state = { stored: head.text }
  }

  /** Runs after the writes that were asked for before it, and before any later one. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work)
    this.queue = done.catch(() => {})
    return done
  }

  /** Resolves to whether the server now has the text, and nothing stands in the way of saving it. */
  async write(text: string): Promise<boolean> {
    this.stamp = { ...this.stamp, turn: this.stamp.turn + 1 }
    const result = await fetchResult<{ theirs?: Head }>(this.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(this.writeOf(text)),
      keepalive: text.length < KEEPALIVE_CHARACTERS,
    })
    if (!result.ok) this.update({ ...this.state, fault: result.problem })
    else if (result.value.theirs) this.update({ stored: this.state.stored, theirs: result.value.theirs })
    else this.update({ stored: text })
    return result.ok && !result.value.theirs
  }

  flush(): Promise<unknown> {
    return this.inTurn(async () => this.isBehind() && !this.state.theirs && this.write(this.textNow()))
  }

  /** The page may be gone before a request is answered, or even sent. */
  leave(): void {
    if (!this.isBehind()) return
    if (!this.state.theirs) void this.write(this.textNow())
    sessionStorage.setItem(this.storageKey, JSON.stringify(this.writeOf(this.textNow())))
  }

  /** The text that this tab left unsent before a reload, if any. It carries on as the same writer. */
  resume(): string | undefined {
    const left: DraftWrite | null = JSON.parse(sessionStorage.getItem(this.storageKey) ?? 'null')
    sessionStorage.removeItem(this.storageKey)
    if (!left) return undefined
    Object.assign(this, { base: left.base, stamp: left.stamp, seen: left.seen })
    return left.text
  }

  /** Hands over what was written elsewhere, unless this tab has edits that the server lacks. */
  catchUp(show: (text: string) => void): Promise<void> {
    return this.inTurn(async () => {
      const result = await fetchResult<Head>(this.url)
      if (!result.ok || this.isBehind() || this.state.theirs) return
      this.accept(result.value)
      show(result.value.text)
    })
  }

  /** From now on, this tab knows of `head` and may replace it. */
  accept(head: Head): void {
    this.base = head.base
    this.seen = head.stamp ?? this.seen
    this.update({ stored: head.text })
  }

  private isBehind = () => this.textNow() !== this.state.stored

  private writeOf(text: string): DraftWrite {
    return { text, base: this.base, stamp: this.stamp, seen: this.seen }
  }

  private update(state: Keeping): void {
    this.state = state
    if (!this.isBehind()) sessionStorage.removeItem(this.storageKey)
    this.onChange(state)
  }
}
