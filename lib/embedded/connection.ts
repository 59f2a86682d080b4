import type { Peer } from './peer'
import { type Request, readRequest } from './requests'
import { SessionState } from './session-state'
import type { SharedSession, Turn } from './shared-session'
import { Fatal, frame } from './wire'

export interface Limits {
  /** The largest query with its parameters, and the largest COPY. */
  requestBytes: number
  /** How long a client may hold the session without sending or reading, while others wait. */
  idleMs: number
  /** How long a cancelled or abandoned query may go on before Postgres is restarted. */
  graceMs: number
}

const CANCELLED = new Fatal('57014', 'canceling statement due to user request')
const IDLE = new Fatal('25P03', 'terminating connection: its idle transaction was blocking the embedded database')
const MAX_UNREAD_BYTES = 16 * 1024 * 1024
const WATCH_MS = 100

/** One signed-in client. It holds the shared session from its first message to the end of its transaction. */
export class Connection {
  private readonly state: SessionState
  private turn?: Turn
  private phase: 'reading' | 'queued' | 'running' = 'reading'
  private unwantedSince?: number
  private watchdog?: NodeJS.Timeout

  constructor(
    private readonly peer: Peer,
    private readonly session: SharedSession,
    private readonly limits: Limits,
  ) {
    this.state = new SessionState(session, (notification) => {
      if (peer.socket.writableLength > MAX_UNREAD_BYTES) peer.close()
      else peer.write(notification)
    })
  }

  async serve(): Promise<void> {
    try {
      for (;;) {
        const request = await readRequest(this.peer, this.limits.requestBytes)
        if (!request) return
        await this.answer(request)
      }
    } finally {
      await this.endTurn({ rollBack: true })
      await this.state.dispose()
    }
  }

  cancel(): void {
    if (this.phase === 'queued') this.peer.close(CANCELLED)
    if (this.phase === 'running') this.unwantedSince ??= performance.now()
  }

  private async answer({ frames, effects }: Request): Promise<void> {
    this.phase = 'queued'
    const { backend } = this.turn ?? (await this.beginTurn())
    if (this.peer.gone) return
    for (const effect of effects) this.state.note(effect)
    this.phase = 'running'
    const outcome = await backend.run(Buffer.concat(frames), (bytes, taken) => this.peer.write(bytes, taken))
    this.phase = 'reading'
    this.unwantedSince = undefined
    this.peer.activeAt = performance.now()
    for (const notification of outcome.notifications) this.session.deliver(notification)
    if (outcome.status === 'I') await this.endTurn({ rollBack: false })
  }

  private async beginTurn(): Promise<Turn> {
    const turn = await this.session.take()
    this.turn = turn
    this.peer.activeAt = performance.now()
    this.watchdog = setInterval(() => this.watch(), WATCH_MS)
    await this.state.beginTurn(turn.backend)
    return turn
  }

  private async endTurn({ rollBack }: { rollBack: boolean }): Promise<void> {
    if (!this.turn) return
    const { backend, release } = this.turn
    this.turn = undefined
    clearInterval(this.watchdog)
    try {
      // A bare Sync would commit an unfinished extended query, so make it fail first.
      const abort = [frame('P', '', 'abort this', Buffer.alloc(2)), frame('S'), frame('Q', 'ROLLBACK')]
      if (rollBack) await backend.run(Buffer.concat(abort), (_, taken) => taken())
      await this.state.endTurn(backend)
    } catch {
      // The next client must not inherit a session in an unknown state.
      await backend.kill()
    } finally {
      release()
    }
  }

  private watch(): void {
    const { peer, limits } = this
    const now = performance.now()
    const waitingOnClient = this.phase === 'reading' || peer.socket.writableLength > 0
    if (!peer.gone && waitingOnClient && this.session.waiting > 0 && now - peer.activeAt > limits.idleMs)
      peer.close(IDLE)
    if (this.phase !== 'running') return
    if (peer.gone) this.unwantedSince ??= now
    if (this.unwantedSince === undefined || now - this.unwantedSince < limits.graceMs) return
    peer.close(CANCELLED)
    void this.turn?.backend.kill()
  }
}
