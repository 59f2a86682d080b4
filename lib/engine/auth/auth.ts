import type { HttpRequest, HttpResponse, Send } from '../http/message'
import type { Masker } from '../masker'

/** What an auth kind may use. */
export interface AuthTools {
  /** Fills in a template of the auth's own settings. */
  text(template: string): Promise<string>
  masker: Masker
}

export interface Auth {
  /** Sends one attempt with credentials. It is called afresh for each, and only for the connection's own origin. */
  send(request: HttpRequest, send: Send): Promise<HttpResponse>
}
