import https from 'node:https'
import { describe, expect, test, vi } from 'vitest'
import { Answer, answer, serve } from '../../test/api'
import { createCertificates } from '../../test/certificates'
import { memoryCommons } from '../../test/commons'
import { sourceOf } from '../../test/engine'
import { ITEMS } from '../../test/load'
import { names } from '../../test/names'
import { serveProxy } from '../../test/proxy'
import { testConnection } from './test-connection'

vi.mock('node:dns/promises', () => import('../../test/names'))
names['api.example.test'] = ['127.0.0.1']

const { ca, server } = createCertificates()
const auth = { type: 'bearer', token: '{{ secrets.token }}' }
const secrets = { token: 'a-secret-token' }
const serveTls = (handler = (_request): unknown => [], options = {}) =>
  serve(handler, https.createServer({ ...server, ...options }))

async function check(url: string, settings = {}, calls: object = ITEMS, name?: string) {
  const report = await testConnection(sourceOf(url, calls, settings), { secrets, commons: memoryCommons() }, name)
  const trail = report.stages.map(({ name, ok }) => (ok ? name : `!${name}`)).join(' ')
  return { ...report, trail, details: report.stages.map(({ detail }) => detail).join('\n') }
}

test('each stage of one request is reported', async () => {
  const api = await serveTls()
  const report = await check(api.url.replace('127.0.0.1', 'api.example.test'), { auth, tls: { ca } })
  expect(report).toMatchObject({ ok: true, insecure: false, trail: 'dns connect tls auth response' })
  expect(report.details).toMatch(
    /is 127.0.0.1\n.*port \d+\nTLSv1.3, certificate for server, from authority, valid until 2\d{3}-.*bearer.*Status 200/s,
  )
  expect(report.stages.every(({ milliseconds }) => milliseconds >= 0)).toBe(true)
  expect(api.requests).toHaveLength(1)
})

test('insecure and a proxy are told', async () => {
  const api = await serveTls()
  const report = await check(api.url, { tls: { insecure: true }, proxy: (await serveProxy(api.url)).url })
  expect(report).toMatchObject({
    ok: true,
    insecure: true,
    details: expect.stringMatching(/Through the proxy.*NOT trusted/s),
  })
})

describe('a failure is laid at its stage', () => {
  const expectFailure = (report, trail: string, fix: RegExp) =>
    expect(report).toMatchObject({
      ok: false,
      trail,
      problem: { fix: expect.stringMatching(fix), place: { file: 'shop.yaml' } },
    })

  test('dns', async () => expectFailure(await check('https://unknown.example.test'), '!dns', /"url"/))

  test('connect', async () => {
    const api = await serve(() => [])
    expectFailure(await check(api.url, { proxy: (await serveProxy(api.url, 'a:b')).url }), 'dns !connect', /"proxy"/)
    api.server.close()
    expectFailure(await check(api.url), 'dns !connect', /port/)
  })

  test('tls', async () => {
    const { url } = await serveTls(undefined, { requestCert: true })
    expectFailure(await check(url), 'dns connect !tls', /"tls.ca"/)
    expectFailure(await check(url, { tls: { ca } }), 'dns connect !tls', /"tls.cert"/)
    expectFailure(await check(url, { tls: { ca: '-----' } }), '!tls', /PEM/)
  })

  test('a handshake that gets no answer, whose socket is then closed', async () => {
    const api = await serve(() => [])
    const closed = new Promise((resolve) =>
      api.server
        .removeAllListeners('connection')
        .on('connection', (socket) => socket.resume().on('end', () => resolve(socket.destroy()))),
    )
    expectFailure(await check(api.url.replace('http', 'https'), { timeout: '500ms' }), 'dns connect !tls', /firewall/)
    await closed
  })

  test('auth, with the secret masked', async () => {
    const api = await serve(({ headers }) => answer(401, headers.authorization))
    const report = await check(api.url, { auth })
    expectFailure(report, 'dns connect !auth', /"auth"/)
    expect(JSON.stringify(report)).not.toContain(secrets.token)
  })

  test('signing in', async () => {
    const tokens = await serve(({ body }) =>
      body.includes('good') ? { access_token: 'fresh-token' } : answer(400, { error: 'invalid_client' }),
    )
    const api = await serveTls()
    const as = (clientId: string, tokenUrl = tokens.url) =>
      check(api.url, { tls: { ca }, auth: { type: 'oauth2', grant: 'client_credentials', tokenUrl, clientId } })
    expect(await as('good')).toMatchObject({
      trail: 'dns connect tls auth response',
      details: expect.stringContaining('Signed in'),
    })
    expectFailure(await as('bad'), 'dns connect !auth', /"clientId"/)
    expect(await as('good', 'https://unknown.example.test')).toMatchObject({
      trail: '!dns',
      details: expect.stringContaining('signing in'),
    })
  })

  test.each([answer(500), answer(404), answer(200, '<html>Sign in'), new Answer(() => {})])(
    'response (%#)',
    async (reply) => {
      const api = await serve(() => reply)
      expectFailure(await check(api.url, { timeout: '500ms' }), 'dns connect !response', /./)
      expect(api.requests).toHaveLength(1)
    },
  )
})

describe('the request', () => {
  const needsVariable = { path: '/items/{{ vars.id }}', connection: 'other' }

  test.each([
    ['the test call', { test: { path: '/me' } }, [ITEMS], undefined, 'GET /me'],
    ['else the first call', {}, [{ ...ITEMS, json: {} }], undefined, 'POST /items'],
    ['never a write', {}, [{ method: 'DELETE', path: '/all' }, ITEMS], undefined, 'GET /'],
    ['the first call on a named connection', {}, [ITEMS, { path: '/x', connection: 'other' }], 'other', 'GET /other/x'],
    ['not one that needs a variable', {}, [{ extract: { id: '/id' } }, needsVariable], 'other', 'GET /other'],
  ])('is %s', async (_, settings, calls, name, expected) => {
    const api = await serve(() => [])
    await check(api.url, { ...settings, connections: { other: { url: `${api.url}/other` } } }, calls, name)
    expect(api.requests.map(({ method, path }) => `${method} ${path}`)).toEqual([expected])
  })

  test('to the bare URL proves little with a 404', async () => {
    const report = await check((await serve(() => answer(404))).url, { auth }, { method: 'POST' })
    expect(report).toMatchObject({
      ok: true,
      trail: 'dns connect response',
      details: expect.stringContaining('only that the host is reachable'),
    })
  })

  test('is not made without its secret, or on an unknown connection', async () => {
    const { url, requests } = await serve(() => [])
    await expect(check(url, { headers: { key: '{{ secrets.other }}' } })).rejects.toMatchObject({
      code: 'missing_secret',
    })
    await expect(check(url, {}, ITEMS, 'nowhere')).rejects.toMatchObject({ code: 'usage' })
    expect(requests).toEqual([])
  })
})
