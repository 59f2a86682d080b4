import { Backend } from './backend'
import { stringAt } from './wire'

export interface Listener {
  channels: Set<string>
  notify(message: Uint8Array): void
}

export interface Turn {
  backend: Backend
  release(): void
}

const quoteName = (name: string) => `"${name.replaceAll('"', '""')}"`

/** PGlite's single session, lent to one connection at a time in order of arrival, and restarted when it dies. */
export class SharedSession {
  readonly listeners = new Set<Listener>()
  /** Prepared statements belong to the session, so the connection that made one has to clear it away. */
  readonly statementOwners = new Map<string, object>()
  waiting = 0
  private tail: Promise<void> = Promise.resolve()

  static async open(folder: string): Promise<SharedSession> {
    return new SharedSession(folder, await Backend.start(folder))
  }

  private constructor(
    private readonly folder: string,
    private backend: Backend,
  ) {}

  async take(): Promise<Turn> {
    const release = await this.queue()
    try {
      if (!this.backend.alive) {
        await this.backend.kill()
        this.backend = await Backend.start(this.folder)
        this.statementOwners.clear()
        await this.listenAgain()
      }
      return { backend: this.backend, release }
    } catch (error) {
      release()
      throw error
    }
  }

  async use<T>(work: (backend: Backend) => Promise<T>): Promise<T> {
    const { backend, release } = await this.take()
    return work(backend).finally(release)
  }

  /** Makes the session listen to just the channels that connections want. The caller holds the turn. */
  async listenAgain(): Promise<void> {
    const channels = [...this.listeners].flatMap((listener) => [...listener.channels]).filter(Boolean)
    await this.backend.query(['UNLISTEN *', ...channels.map((channel) => `LISTEN ${quoteName(channel)}`)].join(';'))
  }

  deliver(notification: Uint8Array): void {
    const channel = stringAt(Buffer.from(notification), 9)
    for (const listener of this.listeners) if (listener.channels.has(channel)) listener.notify(notification)
  }

  /** Takes the last turn, and keeps it. */
  async close(): Promise<void> {
    await this.queue()
    await this.backend.close()
  }

  private async queue(): Promise<() => void> {
    const before = this.tail
    let release = () => {}
    this.tail = new Promise((resolve) => {
      release = resolve
    })
    this.waiting++
    await before
    this.waiting--
    return release
  }
}
