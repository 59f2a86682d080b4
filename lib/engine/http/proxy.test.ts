import https from 'node:https'
import { afterEach, expect, test, vi } from 'vitest'
import { answer, serve } from '../../../test/api'
import { createCertificates } from '../../../test/certificates'
import { failureOf, load } from '../../../test/load'
import { serveProxy } from '../../../test/proxy'
import { Masker } from '../masker'
import { proxyFromEnvironment } from './proxy'

vi.mock('node:dns/promises', () => import('../../../test/names'))
afterEach(() => vi.unstubAllEnvs())

const { ca, server } = createCertificates()
const password = 'p@ss:wörd/1'
const login = `ada:${password}`
const serveApi = (scheme: string) =>
  serve(() => [{ id: 1 }], scheme === 'https' ? https.createServer(server) : undefined)

test('HTTPS goes through a tunnel, to a name that only the proxy knows', async () => {
  const api = await serveApi('https')
  const proxy = await serveProxy(api.url, login)
  const settings = { tls: { ca }, proxy: { url: proxy.url, username: 'ada', password } }
  expect((await load('https://api.example.test', settings)).ids).toEqual([1])
  expect(proxy.tunnels).toEqual(['api.example.test:443'])
  expect(api.requests[0]?.headers).not.toHaveProperty('proxy-authorization')
  expect(await failureOf(load('https://other.example.test', settings))).toMatch(/for another host/)
})

test('plain HTTP needs no tunnel', async () => {
  const api = await serveApi('http')
  const proxy = await serveProxy(api.url, login)
  const url = proxy.url.replace('//', `//ada:${encodeURIComponent(password)}@`)
  expect((await load('http://api.example.test', { proxy: url }, { query: { a: 1 } })).ids).toEqual([1])
  expect(proxy.tunnels).toEqual([])
  expect(proxy.requests).toMatchObject([
    { url: 'http://api.example.test/items?a=1', headers: { host: 'api.example.test' } },
  ])
})

test.each(['http', 'https'])('a proxy that itself speaks TLS leads to %s', async (scheme) => {
  const api = await serveApi(scheme)
  const proxy = await serveProxy(api.url, undefined, https.createServer(server))
  expect((await load(api.url, { tls: { ca }, proxy: proxy.url })).ids).toEqual([1])
  expect(await failureOf(load(api.url, { tls: { insecure: true }, proxy: proxy.url }))).toMatch(
    /the proxy .* not trusted/,
  )
})

test.each(['http', 'https'])('a 407 on the way to %s blames the proxy, at once', async (scheme) => {
  const api = await serveApi(scheme)
  const proxy = await serveProxy(api.url, login)
  expect(await failureOf(load(api.url, { proxy: proxy.url }))).toMatch(/The proxy .* wants a user name/)
  const wrong = { url: proxy.url, username: 'ada', password: 'mistyped' }
  expect(await failureOf(load(api.url, { proxy: wrong }))).toMatch(/The proxy .* refused the user name.*"proxy"/s)
  expect(proxy.tunnels.length + proxy.requests.length).toBe(2)
})

test('a proxy that is down, unknown or unwilling is named', async () => {
  const api = await serveApi('http')
  const proxy = await serveProxy(api.url)
  const through = (url: string) => failureOf(load('https://api.example.test', { proxy: url, retries: 0 }))
  expect(await through(proxy.url)).toMatch(/The proxy .* did not connect to api.example.test:443 \(status 403\)/)
  expect(await through('proxy.example.test:3128')).toMatch(/the proxy proxy.example.test:3128 was not found/)
  expect(await through('socks5://ada:hunter22@proxy.example.test')).toMatch(/^(?!.*hunter22).*SOCKS/s)
  proxy.server.close()
  expect(await through(proxy.url)).toMatch(/the proxy .* was refused.*"proxy"/s)
})

test('the password is masked where a proxy echoes it', async () => {
  const proxy = await serve(({ headers }) => answer(400, `${headers['proxy-authorization']} is ${password}`))
  const failure = await failureOf(
    load('http://api.example.test', { proxy: { url: proxy.url, username: 'ada', password } }),
  )
  expect(failure).toMatch(/Basic •+=* is •+/)
})

test('the environment gives the proxy, unless the file does', async () => {
  const api = await serveApi('http')
  const [ambient, written] = [await serveProxy(api.url), await serveProxy(api.url)]
  vi.stubEnv('HTTP_PROXY', ambient.url)
  await load(api.url)
  await load(api.url, { proxy: written.url })
  vi.stubEnv('no_proxy', '127.0.0.1')
  await load(api.url)
  expect([ambient, written, api].map(({ requests }) => requests.length)).toEqual([1, 1, 3])
})

test.each([
  ['https://a.example.test', { https_proxy: 'p:1' }, 'http://p:1'],
  ['https://a.example.test', { HTTPS_PROXY: 'https://p:1' }, 'https://p:1'],
  ['https://a.example.test', { HTTP_PROXY: 'p:1' }, undefined],
  ['http://a.example.test', { http_proxy: 'p:1', HTTP_PROXY: 'p:2' }, 'http://p:1'],
  ['http://a.example.test', { ALL_PROXY: 'p:1' }, 'http://p:1'],
  ['http://localhost:4680', { http_proxy: 'p:1', INLET_URL: 'http://localhost:4680' }, undefined],
])('%s with %o goes through %s', (url, env, expected) => {
  expect(proxyFromEnvironment(new URL(url), new Masker(), env)?.url.origin).toBe(expected)
})

test.each([
  ['*', 'a.example.test', true],
  ['x.test, EXAMPLE.test', 'a.example.test', true],
  ['.example.test', 'example.test', true],
  ['*.example.test', 'a.example.test', true],
  ['example.test', 'badexample.test', false],
  ['example.test:80', 'example.test', true],
  ['example.test:8080', 'example.test', false],
  ['127.0.0.0/8', '127.1.2.3', true],
  ['127.0.0.0/8', 'example.test', false],
  ['::1', '[::1]', true],
  ['[::1]:80', '[::1]', true],
])('NO_PROXY=%s exempts %s: %s', (NO_PROXY, host, isExempt) => {
  const proxy = proxyFromEnvironment(new URL(`http://${host}`), new Masker(), { HTTP_PROXY: 'p:1', NO_PROXY })
  expect(proxy === undefined).toBe(isExempt)
})
