import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Item, Scenario } from './scenario'

export const GLITCHES = {
  '429': (response: http.ServerResponse) => response.writeHead(429, { 'retry-after': '0' }).end(),
  '5xx': (response: http.ServerResponse) => response.writeHead(502).end('Bad gateway'),
  reset: (response: http.ServerResponse) => response.socket?.resetAndDestroy(),
  'cut-off body': (response: http.ServerResponse, body: string) =>
    response.writeHead(200, { 'content-length': body.length }).write(body.slice(0, -9), () => response.destroy()),
  'half a document': (response: http.ServerResponse, body: string) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end(body.slice(0, body.length / 2)),
}
export type Glitch = keyof typeof GLITCHES

/** Serves a scenario on loopback. `onRequest` may hold a request back, and names a glitch to answer it with. */
export async function startFlakyApi({ pageSize, lastShop, before }: Scenario) {
  const server = http.createServer(async (request, response) => {
    const url = new URL(request.url ?? '', api.url)
    const { body, link, isLast } = url.pathname === '/child' ? childOf(url) : pageOf(url, api.data)
    const glitch = await api.onRequest?.(isLast)
    if (glitch) GLITCHES[glitch](response, body)
    else
      response
        .writeHead(200, { 'content-type': 'application/json', ...(link && { link: `<${link}>; rel="next"` }) })
        .end(body)
  })
  const childOf = (url: URL) => ({
    body: `[{"n": ${url.searchParams.get('n')}, "kind": "note"}]`,
    link: null,
    isLast: false,
  })

  function pageOf({ searchParams: query }: URL, all: Item[]) {
    const shop = query.get('shop')
    const list = all.filter(
      (item) => (shop === null || item.shop === Number(shop)) && item.at >= (query.get('since') ?? ''),
    )
    const offset = query.has('page') ? (Number(query.get('page')) - 1) * pageSize : Number(query.get('offset'))
    const next = offset + pageSize < list.length ? offset + pageSize : null
    query.set('offset', String(next))
    const link = next === null ? null : `/items?${query}`
    const body = JSON.stringify({ total: list.length, next, link, data: list.slice(offset, offset + pageSize) })
    return { body, link, isLast: next === null && shop === lastShop }
  }

  await once(server.listen(0, '127.0.0.1'), 'listening')
  const api = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    data: before.data,
    onRequest: undefined as ((isLast: boolean) => Promise<Glitch | undefined>) | undefined,
    close: () => server.close().closeAllConnections(),
  }
  return api
}
