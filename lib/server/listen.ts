import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { InletError, messageOf } from '../model/errors'
import { codeOf } from '../system/files'
import { readPublicUrl } from '../system/public-url'
import { addressOf, isLoopback, networkAddress, ownAddresses, refusalOf } from './origins'

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown

export interface WebServer {
  /** Such as http://127.0.0.1:4680. */
  url: string
  /** Other machines may reach it, directly or through a proxy. */
  exposed: boolean
  /** Requests wait until this is called, so that the port can be claimed before the slow part of starting. */
  serve(handler: Handler): void
  /** Gives requests in flight a moment to finish. */
  close(): Promise<void>
}

const SECURITY_HEADERS = new Map([
  ['Content-Security-Policy', "frame-ancestors 'none'; base-uri 'self'; object-src 'none'"],
  ['X-Frame-Options', 'DENY'],
  ['X-Content-Type-Options', 'nosniff'],
  ['Referrer-Policy', 'same-origin'],
])
const LARGE_BODY_BYTES = 1_000_000
const CLOSING_MS = 3000
const EVERY_INTERFACE = ['0.0.0.0', '::']

function answerPlainly(response: ServerResponse, status: number, text: string): void {
  if (response.headersSent) response.destroy()
  else response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${text}\n`)
}

/** Next answers 500 to a path that is not. */
function isDecodable(url = ''): boolean {
  try {
    decodeURIComponent(url.replace(/\?.*/s, ''))
    return true
  } catch {
    return false
  }
}

export async function listen(host: string, port: number): Promise<WebServer> {
  // Node takes an empty host, as from an unset variable, to mean every interface.
  if (!host.trim())
    throw new InletError({
      code: 'usage',
      message: 'The host is empty.',
      fix: 'To listen everywhere, use --host 0.0.0.0.',
    })
  const publicUrl = readPublicUrl()
  const server = createServer()
  try {
    await once(server.listen(port, host), 'listening')
  } catch (error) {
    throw explain(error, host, port)
  }
  const boundPort = (server.address() as AddressInfo).port
  const addresses = ownAddresses(host, boundPort, publicUrl)
  const refusalFor = ({ headers }: IncomingMessage) =>
    refusalOf(headers, isLoopback(host) ? addresses : [...addresses, ...networkAddress(headers.host)])
  let serve: WebServer['serve'] = () => {}
  const handler = new Promise<Handler>((resolve) => {
    serve = resolve
  })

  server.on('request', async (request, response) => {
    response.setHeaders(SECURITY_HEADERS)
    // A large body may be refused half read, which spoils the connection for the client's next request.
    if (Number(request.headers['content-length']) > LARGE_BODY_BYTES) response.setHeader('Connection', 'close')
    const refusal = refusalFor(request)
    if (refusal) return answerPlainly(response, 403, refusal)
    if (!isDecodable(request.url))
      return answerPlainly(response, 400, 'The path has a % that starts no UTF-8 character.')
    try {
      await (await handler)(request, response)
    } catch (error) {
      console.error(error)
      answerPlainly(response, 500, 'Inlet could not answer. Its log has the reason.')
    }
  })
  // Next adds a listener of its own to this event, and only a closed socket keeps it from answering.
  server.on('upgrade', (request, socket) => {
    if (process.env.NODE_ENV !== 'development' || refusalFor(request)) socket.destroy()
  })

  return {
    url: addressOf(EVERY_INTERFACE.includes(host) ? '127.0.0.1' : host, boundPort).origin,
    exposed: !isLoopback(host) || publicUrl !== undefined,
    serve,
    async close() {
      const cutOff = setTimeout(() => server.closeAllConnections(), CLOSING_MS)
      await new Promise((resolve) => server.close(resolve))
      clearTimeout(cutOff)
    },
  }
}

function explain(error: unknown, host: string, port: number): InletError {
  if (codeOf(error) === 'EADDRINUSE')
    return new InletError({
      code: 'usage',
      message: `Port ${port} is already in use.`,
      fix: `If Inlet is already running, open ${addressOf(host, port).origin}. Otherwise choose another port with --port.`,
    })
  return new InletError({
    code: 'usage',
    message: `Cannot listen on ${host}, port ${port}: ${messageOf(error)}.`,
    fix: 'Choose a port from 1024 to 65535 with --port, and an address of this machine with --host.',
  })
}
