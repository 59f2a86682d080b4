import http from 'node:http'
import { connect, type Socket } from 'node:net'
import { onTestFinished } from 'vitest'
import { Answer, answer, serve } from './api'

/** A proxy that leads to the one given server, whatever is asked of it. It tunnels only if that server speaks TLS. */
export async function serveProxy(targetUrl: string, login?: string, server?: http.Server) {
  const { port, hostname: host, protocol } = new URL(targetUrl)
  const isRefused = (headers: http.IncomingHttpHeaders) =>
    login !== undefined && headers['proxy-authorization'] !== `Basic ${Buffer.from(login).toString('base64')}`
  const proxy = await serve(({ url, method, headers, body }) => {
    if (isRefused(headers)) return answer(407)
    const { 'proxy-authorization': _, ...passed } = headers
    const { pathname, search } = new URL(url)
    return new Answer((response) => {
      const options = { host, port, method, path: pathname + search, headers: passed, agent: false }
      http.request(options, (reply) => reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers))).end(body)
    })
  }, server)
  const tunnels: string[] = []
  const sockets: Socket[] = []
  proxy.server.on('connect', ({ url = '', headers }, socket: Socket) => {
    tunnels.push(url)
    sockets.push(socket.on('error', () => {}))
    if (isRefused(headers)) return socket.end('HTTP/1.1 407 Who are you\r\n\r\n')
    if (protocol !== 'https:') return socket.end('HTTP/1.1 403 No tunnels\r\n\r\n')
    const upstream = connect(Number(port), host, () => socket.write('HTTP/1.1 200 OK\r\n\r\n'))
    socket.pipe(upstream.on('error', () => {})).pipe(socket)
  })
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy()
  })
  return Object.assign(proxy, { tunnels })
}
