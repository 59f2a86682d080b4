// The gate finds out who is calling, and Next's code asks here. Only a random ticket travels between them, in a header.
import { randomUUID } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Actor } from '../access/roles'
import type { Problem } from '../model/errors'

export interface Caller {
  actor?: Actor
  /** The socket's other end. */
  address: string
  /** Adds Set-Cookie headers to the answer. */
  setCookies(cookies: string[]): void
}

export const SIGNED_OUT: Problem = { code: 'signed_out', message: 'You are not signed in.', fix: 'Sign in again.' }

const TICKET = 'x-inlet-ticket'
const shared = globalThis as { inletCallers?: Map<string, Caller> }

export function admit(request: IncomingMessage, response: ServerResponse, actor?: Actor): Caller {
  const ticket = randomUUID()
  const caller: Caller = {
    actor,
    address: request.socket.remoteAddress ?? '',
    setCookies(cookies) {
      for (const cookie of cookies) response.appendHeader('set-cookie', cookie)
    },
  }
  request.headers[TICKET] = ticket
  shared.inletCallers ??= new Map()
  if (!response.closed) shared.inletCallers.set(ticket, caller)
  response.once('close', () => shared.inletCallers?.delete(ticket))
  return caller
}

export const callerOf = (headers: Pick<Headers, 'get'>) => shared.inletCallers?.get(headers.get(TICKET) ?? '')
