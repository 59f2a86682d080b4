/** Something that a call hands on, such as a page's rows. It takes effect when its turn comes. */
export interface Output {
  /** Roughly how much memory it holds until then. */
  bytes: number
  deliver(): Promise<void> | void
}

export type Emit = (output: Output) => Promise<void>

const MOST_HELD_BYTES = 8 * 1024 * 1024
const LANES_FOR_EACH_TASK = 16
// An output with no data still holds its scope.
const LEAST_BYTES = 256

interface Lane {
  held: Output[]
  done: boolean
}

/**
 * Runs tasks side by side, and passes on what they emit as if they had run one after the other. The oldest task's output
 * goes straight through. Later ones are held, up to a bound, at which they wait.
 */
export class Lanes {
  private readonly lanes: Lane[] = []
  private running = 0
  private heldBytes = 0
  private flushing = false
  private failure?: { error: unknown }
  private wakers: (() => void)[] = []

  /** `stop` must make the running tasks end soon. */
  constructor(
    private readonly width: number,
    private readonly emit: Emit,
    private readonly stop: () => void,
  ) {}

  /** Resolves once the task has started. */
  async add(task: (emit: Emit) => Promise<void>): Promise<void> {
    if (this.width === 1) return task(this.emit)
    await this.until(() => this.running < this.width && this.lanes.length < this.width * LANES_FOR_EACH_TASK)
    const lane: Lane = { held: [], done: false }
    this.lanes.push(lane)
    this.running++
    void task((output) => this.hold(lane, output))
      .catch((error) => this.fail(error))
      .then(() => {
        lane.done = true
        this.running--
        return this.flush()
      })
  }

  /** Resolves when all that was added has been passed on. */
  drain(): Promise<void> {
    return this.until(() => this.lanes.length === 0)
  }

  /** Runs `feed`, which adds tasks, and waits for them. If anything fails, no task is left running. */
  async complete<T>(feed: () => Promise<T>): Promise<T> {
    try {
      const result = await feed()
      await this.drain()
      return result
    } catch (error) {
      this.fail(error)
      while (this.running > 0 || this.flushing) await this.change()
      throw this.failure?.error
    }
  }

  private async hold(lane: Lane, output: Output): Promise<void> {
    lane.held.push(output)
    this.heldBytes += output.bytes + LEAST_BYTES
    void this.flush()
    await this.until(() => lane.held.length === 0 || (lane !== this.lanes[0] && this.heldBytes < MOST_HELD_BYTES))
  }

  private async flush(): Promise<void> {
    if (!this.flushing) {
      this.flushing = true
      await this.passOn().catch((error) => this.fail(error))
    }
    this.wake()
  }

  private async passOn(): Promise<void> {
    try {
      for (let head = this.lanes[0]; head && !this.failure; head = this.lanes[0]) {
        const output = head.held[0]
        if (output) {
          await this.emit(output)
          head.held.shift()
          this.heldBytes -= output.bytes + LEAST_BYTES
          this.wake()
        } else if (head.done) this.lanes.shift()
        else return
      }
    } finally {
      this.flushing = false
    }
  }

  /** Stopping makes the other tasks fail too. The error worth telling is the one that caused it. */
  private fail(error: unknown): void {
    if (!this.failure || (this.failure.error as Error)?.name === 'AbortError') this.failure = { error }
    this.stop()
    this.wake()
  }

  private async until(isReady: () => boolean): Promise<void> {
    while (!this.failure && !isReady()) await this.change()
    if (this.failure) throw this.failure.error
  }

  private change(): Promise<void> {
    return new Promise((resolve) => this.wakers.push(resolve))
  }

  private wake(): void {
    for (const wake of this.wakers.splice(0)) wake()
  }
}
