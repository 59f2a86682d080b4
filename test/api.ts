import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'

export interface Seen {
  method: string
  /** The path and query as they came. */
  url: string
  path: string
  query: Record<string, string>
  headers: http.IncomingHttpHeaders
  body: string
  /** From 1. */
  number: number
  time: number
}

export class Answer {
  constructor(readonly send: (response: http.ServerResponse) => void) {}
}

/** Text and bytes are sent as they are, anything else as JSON. */
export function answer(status: number, body: unknown = '', headers: http.OutgoingHttpHeaders = {}): Answer {
  const bytes = typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body)
  return new Answer((response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(bytes),
  )
}

/** A real server on loopback for the length of one test. The handler returns an `Answer`, or a value to send as JSON. */
export async function serve(
  handler: (request: Seen) => unknown,
  server: http.Server = http.createServer(),
  host = '127.0.0.1',
) {
  const api = { url: '', server, requests: [] as Seen[], mostAtOnce: 0 }
  let open = 0
  server.on('request', async (incoming, response) => {
    api.mostAtOnce = Math.max(api.mostAtOnce, ++open)
    try {
      const body = Buffer.concat(await incoming.toArray()).toString()
      const { method = '', url = '', headers } = incoming
      const { pathname: path, searchParams } = new URL(url, api.url)
      const seen = { method, url, path, query: Object.fromEntries(searchParams), headers, body, time: Date.now() }
      const request = { ...seen, number: api.requests.length + 1 }
      api.requests.push(request)
      const result = await handler(request)
      ;(result instanceof Answer ? result : answer(200, JSON.stringify(result))).send(response)
    } catch (error) {
      response.writeHead(418).end(`The test's handler failed: ${error}`)
    } finally {
      open--
    }
  })
  await new Promise<void>((resolve) => server.listen(0, host, resolve))
  api.url = `${server instanceof http.Server ? 'http' : 'https'}://${host}:${(server.address() as AddressInfo).port}`
  onTestFinished(() => server.close().closeAllConnections())
  return api
}

export function numbered(from: number, to: number) {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => ({ id: from + index }))
}
