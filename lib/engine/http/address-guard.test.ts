// Every server here is on loopback. The classifier is replaced by one that calls two such addresses public and forbidden.
import { describe, expect, test, vi } from 'vitest'
import { answer, serve } from '../../../test/api'
import { runInMemory, sourceOf } from '../../../test/engine'
import { failureOf, ITEMS, load } from '../../../test/load'
import { names } from '../../../test/names'
import { serveProxy } from '../../../test/proxy'

const [PRIVATE, PUBLIC, FORBIDDEN] = ['127.0.0.1', '127.0.0.2', '127.0.0.3']

vi.mock('node:dns/promises', () => import('../../../test/names'))
vi.mock('./address-kind', async (original) => ({
  ...(await original<object>()),
  kindOf: (address: string) => ({ '127.0.0.2': 'public', '127.0.0.3': 'forbidden' })[address] ?? 'private',
}))

async function serveAt(host: string, handler = (_request): unknown => [{ id: 1 }]) {
  const api = Object.assign(await serve(handler, undefined, host), { sockets: 0 })
  api.server.on('connection', () => api.sockets++)
  return api
}
const redirectAt = (host: string, location: string) => serveAt(host, () => answer(302, '', { location }))

// macOS answers at 127.0.0.1 alone.
describe.skipIf(process.platform === 'darwin')('the address guard', () => {
  test('opens no socket to a forbidden address, however it is reached', async () => {
    const target = await serveAt(FORBIDDEN)
    names['alias.example.test'] = [FORBIDDEN]
    const api = await redirectAt(PRIVATE, target.url)
    const urls = [
      target.url,
      api.url,
      ...['alias.example.test', '0x7f000003'].map((host) => target.url.replace(FORBIDDEN, host)),
    ]
    for (const url of urls) expect(await failureOf(load(url))).toMatch(/never connects/)
    expect(await failureOf(load(api.url, { proxy: target.url }))).toMatch(/never connects/)
    expect(target.sockets).toBe(0)
  })

  test("passes over a forbidden address among a host's others", async () => {
    names['both.example.test'] = [FORBIDDEN, PRIVATE]
    expect((await load((await serveAt(PRIVATE)).url.replace(PRIVATE, 'both.example.test'))).ids).toEqual([1])
  })

  test.each([
    [PRIVATE, PRIVATE],
    [PRIVATE, PUBLIC],
    [PUBLIC, PUBLIC],
  ])('lets %s steer to %s', async (from, to) => {
    expect((await load((await redirectAt(from, (await serveAt(to)).url)).url)).ids).toEqual([1])
  })

  test('lets no public host steer to a private one, by a redirect or a next link', async () => {
    const target = await serveAt(PRIVATE)
    const linking = await serveAt(PUBLIC, () => answer(200, [{ id: 2 }], { link: `<${target.url}>; rel="next"` }))
    for (const { url } of [linking, await redirectAt(PUBLIC, target.url)]) {
      expect(await failureOf(load(url))).toMatch(/A response pointed to 127.0.0.1, a private address/)
    }
    expect(target.sockets).toBe(0)
  })

  test('holds across connections and for a pooled socket, and spares hosts that the file names', async () => {
    const target = await serveAt(PRIVATE)
    const inside = await serveAt(PRIVATE, ({ path }) =>
      path === '/own' ? [] : answer(302, '', { location: target.url }),
    )
    const outside = await serveAt(PUBLIC)
    const calls = [{ path: '/before' }, { connection: 'outside' }, { path: '/own' }, ITEMS]
    const file = sourceOf(inside.url, calls, { connections: { outside: { url: outside.url } } })
    expect(await failureOf(runInMemory(file))).toMatch(/a private address/)
    expect(inside.requests.map(({ path }) => path)).toEqual(['/before', '/own', '/items'])
    expect(target.requests).toHaveLength(1)
  })

  test('lets no public name turn private', async () => {
    names['turning.example.test'] = [PUBLIC]
    const api = await serveAt(PUBLIC, () => {
      names['turning.example.test'] = [PRIVATE]
      return answer(302, '', { location: '/again', connection: 'close' })
    })
    expect(await failureOf(load(api.url.replace(PUBLIC, 'turning.example.test')))).toMatch(/now has a private one/)
  })

  test('judges the target behind a proxy, which may itself be private', async () => {
    names['inside.example.test'] = [PRIVATE]
    const api = await serveAt(PRIVATE, ({ query }) =>
      query.to ? answer(302, '', { location: query.to }) : [{ id: 1 }],
    )
    const proxy = await serveProxy(api.url)
    const steer = (to: string) => load('http://outside.example.test', { proxy: proxy.url }, { query: { to } })
    expect((await steer('http://cdn.example.test/')).ids).toEqual([1])
    expect(await failureOf(steer('http://inside.example.test/'))).toMatch(/a private address/)
    expect(await failureOf(steer(api.url))).toMatch(/a private address/)
    expect(await failureOf(steer((await serveAt(FORBIDDEN)).url))).toMatch(/never connects/)
    expect(proxy.requests).toHaveLength(5)
  })
})
