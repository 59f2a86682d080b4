import type { JsonObject } from '../../json/value'
import type { Call } from '../../model/schema/call'
import type { Context } from '../context'
import type { Connection } from '../http/connection'
import type { HttpRequest, HttpResponse, Send } from '../http/message'
import type { Masker } from '../masker'
import type { Session, Sessions } from './session'

/** What an auth kind may use. */
export interface AuthTools {
  /** Fills in a template of the auth's own settings. */
  text(template: string): Promise<string>
  masker: Masker
  context: Context
  /** Names this connection among all sources. */
  id: string
  /** The same network with none of the connection's auth, headers or query, and with a new cookie jar. */
  bare(): Connection
  /** Runs login calls, on `bare` unless they name another connection, and gives what they extracted. */
  runLogin(calls: Call[], bare: Connection): Promise<JsonObject>
}

export interface Auth {
  /** For kinds that sign in first. A 401 has the session renewed and the request sent again. */
  sessions?: Sessions
  /** For a handshake that belongs to a socket. */
  needsOneSocket?: boolean
  /** Sends one attempt with credentials. It is called afresh for each, and only for the connection's own origin. */
  send(request: HttpRequest, send: Send, session?: Session): Promise<HttpResponse>
}
