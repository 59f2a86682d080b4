import { createHash } from 'node:crypto'
import { parseJson } from '../../json/parse'
import { stringifyJson, textOf } from '../../json/stringify'
import { type Json, type JsonObject, listOf } from '../../json/value'
import type { Context } from '../context'

export type Session = {
  token?: string
  /** By origin. */
  cookies?: Record<string, Record<string, string>>
  vars: JsonObject
  obtainedAt: number
  expiresAt?: number
}

/** What is stored for one login. */
export type Entry = {
  /** A digest of the settings that the session was obtained with. Other settings do not get it. */
  settings?: string
  session?: Session
  /** The newest of a chain of rotating refresh tokens. Null if the server issued none. */
  refreshToken?: string | null
}

export type Obtain = (entry: Entry, keep: (change: Entry) => Promise<void>) => Promise<Omit<Session, 'obtainedAt'>>

const LONGEST_MARGIN_MS = 30_000

/** Names the settings behind a stored session, without showing their secrets. */
export function identityOf(...values: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(values)).digest('hex')
}

/** Keeps one session current. One renewal serves every request in flight here, and every other worker. */
export class Sessions {
  private session?: Session
  private rejected?: Session
  private renewal?: Promise<Session>
  private readonly openedAt = Date.now()

  /** `id` is stored in the clear, so it must not be derived from a password. */
  constructor(
    private readonly context: Context,
    private readonly id: string,
    private readonly settings: string,
    private readonly obtain: Obtain,
  ) {}

  async current(): Promise<Session> {
    if (this.session && !isExpiring(this.session)) return this.session
    // The server may already have retired the old refresh token, so not even a cancelled run cuts this short.
    this.renewal ??= this.context.finishFirst(this.renew()).finally(() => {
      this.renewal = undefined
    })
    return this.renewal
  }

  reject(session: Session): void {
    if (session !== this.session) return
    this.rejected = session
    this.session = undefined
  }

  private renew(): Promise<Session> {
    return this.context.commons.withToken(this.id, async (stored, save) => {
      let entry = (stored ? parseJson(stored) : {}) as Entry
      const keep = (change: Entry) => {
        entry = { ...entry, ...change }
        this.hide(entry)
        return save(stringifyJson(entry as Json))
      }
      this.hide(entry)
      if (!this.canShare(entry)) {
        await keep({
          settings: this.settings,
          session: { ...(await this.obtain(entry, keep)), obtainedAt: Date.now() },
        })
      }
      this.session = entry.session as Session
      return this.session
    })
  }

  /** A login of unknown life may have ended in a way that gives no 401, so only a fresh one is taken over. */
  private canShare({ settings, session }: Entry): boolean {
    if (!session || settings !== this.settings || isExpiring(session)) return false
    if (session.obtainedAt === this.rejected?.obtainedAt) return false
    return session.expiresAt !== undefined || session.token !== undefined || session.obtainedAt >= this.openedAt
  }

  private hide({ session, refreshToken }: Entry): void {
    const cookies = Object.values(session?.cookies ?? {})
      .flatMap((jar) => Object.values(jar))
      .filter((value) => value.length >= 8)
    const values = [refreshToken, session?.token, ...Object.values(session?.vars ?? {}), ...cookies]
    for (const value of values.flatMap(listOf)) {
      // A small number, such as an account's, would be masked in every row.
      if (typeof value === 'string' || textOf(value).length > 5) this.context.masker.add(textOf(value))
    }
  }
}

function isExpiring({ obtainedAt, expiresAt }: Session): boolean {
  return expiresAt !== undefined && Date.now() >= expiresAt - Math.min((expiresAt - obtainedAt) / 10, LONGEST_MARGIN_MS)
}
