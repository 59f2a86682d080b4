import { randomBytes } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { createServer } from 'node:net'
import { messageOf } from '../model/errors'
import { Connection, type Limits } from './connection'
import { answerLease, LEASE_REQUEST, sameBytes } from './lease'
import { Peer } from './peer'
import type { SharedSession } from './shared-session'
import { CANCEL_REQUEST, Fatal, frame, GSS_REQUEST, int32, PROTOCOL_3_0, SSL_REQUEST } from './wire'

const DEFAULT_LIMITS: Limits = { requestBytes: 256 * 1024 * 1024, idleMs: 15_000, graceMs: 1000 }
const SIGN_IN_BYTES = 10_000
const SIGN_IN_MS = 30_000
const REPORTED_SETTINGS = `SELECT name, current_setting(name) FROM unnest(ARRAY['server_version', 'server_encoding',
  'client_encoding', 'standard_conforming_strings', 'integer_datetimes', 'DateStyle', 'IntervalStyle', 'TimeZone',
  'is_superuser', 'session_authorization']) AS name`

/** Serves PGlite's one session to many Postgres clients, by the rules of a transaction pooler. */
export class Bridge extends EventEmitter<{ left: [] }> {
  readonly server = createServer({ noDelay: true, allowHalfOpen: true }, (socket) => void this.accept(new Peer(socket)))
  /** Signed-in clients, by the key with which they may cancel. */
  readonly connections = new Map<string, Connection>()
  readonly leases = new Set<Peer>()

  static async create(session: SharedSession, password: string, limits: Partial<Limits> = {}): Promise<Bridge> {
    const settings = await session.use((backend) => backend.query(REPORTED_SETTINGS))
    const greeting = Buffer.concat([frame('R', int32(0)), ...settings.map((setting) => frame('S', ...setting))])
    return new Bridge(session, password, { ...DEFAULT_LIMITS, ...limits }, greeting)
  }

  private constructor(
    private readonly session: SharedSession,
    private readonly password: string,
    private readonly limits: Limits,
    private readonly greeting: Buffer,
  ) {
    super()
  }

  /** Decides when a client that gave up its lease is told that it may go. */
  afterLease: () => Promise<void> = async () => {}

  private async accept(peer: Peer): Promise<void> {
    const deadline = setTimeout(() => peer.close(), SIGN_IN_MS)
    try {
      const serve = await this.signIn(peer).finally(() => clearTimeout(deadline))
      await serve?.()
      peer.close()
    } catch (error) {
      if (!(error instanceof Fatal)) console.error(error)
      peer.close(error instanceof Fatal ? error : new Fatal('XX000', messageOf(error)))
    }
  }

  private async signIn(peer: Peer): Promise<(() => Promise<void>) | undefined> {
    const opening = await peer.read(SIGN_IN_BYTES, false)
    if (!opening || !this.server.listening) return undefined
    const code = opening.readInt32BE(4)
    if (code === SSL_REQUEST || code === GSS_REQUEST) {
      peer.write(Buffer.from('N'))
      return this.signIn(peer)
    }
    if (code === CANCEL_REQUEST) return void this.connections.get(opening.toString('hex', 8))?.cancel()
    if (code === LEASE_REQUEST) {
      const answer = answerLease(opening, this.password)
      return answer && (() => this.holdLease(peer, answer))
    }
    if (code >> 16 !== 3) throw new Fatal('0A000', 'unsupported frontend protocol')
    const extensions = opening.toString('utf8', 8).match(/(?<=^|\0)_pq_\.[^\0]*/g) ?? []
    if (code !== PROTOCOL_3_0 || extensions.length > 0)
      peer.write(frame('v', int32(PROTOCOL_3_0), int32(extensions.length), ...extensions))

    peer.write(frame('R', int32(3)))
    const answer = await peer.read(SIGN_IN_BYTES)
    if (!answer) return undefined
    if (!sameBytes(answer, frame('p', this.password))) throw new Fatal('28P01', 'password authentication failed')
    return () => this.serveQueries(peer)
  }

  private async serveQueries(peer: Peer): Promise<void> {
    const key = randomBytes(8)
    const connection = new Connection(peer, this.session, this.limits)
    this.connections.set(key.toString('hex'), connection)
    peer.write(Buffer.concat([this.greeting, frame('K', key), frame('Z', Buffer.from('I'))]))
    await connection.serve().finally(() => {
      this.connections.delete(key.toString('hex'))
      this.emit('left')
    })
  }

  private async holdLease(peer: Peer, answer: Buffer): Promise<void> {
    this.leases.add(peer)
    peer.write(answer)
    await peer.read(SIGN_IN_BYTES).finally(() => {
      this.leases.delete(peer)
      this.emit('left')
    })
    await this.afterLease()
  }
}
