const MOST_STEPS = 200
const PAUSE_MILLISECONDS = 1000

/** The texts that a draft has had. Edits that follow each other closely in one place are one step. */
export class UndoHistory {
  private readonly past: string[] = []
  private future: string[] = []
  private last?: { place: unknown; at: number }

  get canUndo() {
    return this.past.length > 0
  }

  get canRedo() {
    return this.future.length > 0
  }

  /** Notes the text that an edit has replaced. */
  record(before: string, place: unknown, at = Date.now()): void {
    const { last } = this
    if (!last || last.place !== place || at - last.at > PAUSE_MILLISECONDS) this.past.push(before)
    if (this.past.length > MOST_STEPS) this.past.shift()
    this.last = { place, at }
    this.future = []
  }

  undo(now: string): string | undefined {
    return this.step(this.past, this.future, now)
  }

  redo(now: string): string | undefined {
    return this.step(this.future, this.past, now)
  }

  private step(from: string[], to: string[], now: string): string | undefined {
    const text = from.pop()
    if (text !== undefined) to.push(now)
    this.last = undefined
    return text
  }
}
