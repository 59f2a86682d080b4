import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { serve } from '../../test/api'
import { createTestDatabase } from '../../test/database'
import { sampleCall } from '../engine/sample'
import { closeStore, openStore } from '../store/client'
import { getSourceVersion } from '../store/sources'
import { prepare } from './prepare'
import { addSource, saveVersion } from './save-sources'
import { enterSecrets, releaseSecrets } from './secrets'

beforeAll(async () => openStore(await createTestDatabase()))
afterAll(closeStore)

// These hosts are only ever compared: nothing is sent to them.
const [HOME, AWAY] = ['https://home.test', 'https://away.test']
const TOKEN = '{{ secrets.token }}'
const calling = (call, sync = {}) => ({ syncs: { items: { ...sync, calls: [call] } } })
const oauth2 = (more) => ({
  auth: {
    type: 'oauth2',
    grant: 'client_credentials',
    tokenUrl: '/token',
    clientId: 'c',
    clientSecret: TOKEN,
    ...more,
  },
})
const login = (call) => ({ auth: { type: 'login', calls: [{ path: '/login', json: { password: TOKEN }, ...call }] } })

let sources = 0
async function sourceWith(settings, secrets = {}) {
  const base = {
    name: `s${++sources}`,
    url: HOME,
    auth: { type: 'bearer', token: TOKEN },
    ...calling({ path: '/items' }),
    ...settings,
  }
  const { id } = await addSource(stringify(base), { token: 'tok-abcdef', ...secrets })
  return { id, edited: (change) => stringify({ ...base, ...change }) }
}

describe('a secret is withheld after a change of', () => {
  const byParam = { url: 'https://{{ params.host }}/v1', params: { host: 'home.test' } }
  const byVars = { url: '{{ vars.host }}', ...oauth2({ tokenUrl: `${HOME}/token`, extract: { host: '/host' } }) }
  test.each([
    ['the URL', {}, { url: AWAY }, AWAY],
    ['the port', {}, { url: `${HOME}:8443` }, ':8443'],
    ['https to http', {}, { url: 'http://home.test' }, 'http://home.test'],
    ['a parameter in the URL', byParam, { params: { host: 'away.test' } }, AWAY],
    ["a sync's own parameter", byParam, calling({ path: '/' }, { params: { host: 'away.test' } }), AWAY],
    [
      'a parameter in a computed URL',
      { ...byParam, url: "{{ 'https://' & params.host }}" },
      { params: { host: 'away.test' } },
      'params.host',
    ],
    ['the named connections', {}, { connections: { other: { url: AWAY } } }, AWAY],
    ["a call's path to a URL", {}, calling({ path: `${AWAY}/items` }), AWAY],
    ["a call's path to a parameter", {}, { params: { to: AWAY }, ...calling({ path: '{{ params.to }}' }) }, AWAY],
    ['a scheme made by an expression', {}, calling({ path: "ht{{ 'tps' }}://away.test/" }), 'away.test'],
    [
      'a field inside a list parameter',
      {},
      { params: { to: [{ length: AWAY }] }, ...calling({ path: '{{ params.to.length }}' }) },
      'params.to',
    ],
    ['the test call', {}, { test: { path: AWAY } }, AWAY],
    ['a login call', login({}), login({ path: AWAY }), AWAY],
    [
      'what sets a variable in the URL',
      byVars,
      oauth2({ tokenUrl: `${HOME}/token`, extract: { host: { value: AWAY } } }),
      'vars.host',
    ],
    ['the token URL', oauth2({}), oauth2({ tokenUrl: AWAY }), AWAY],
    ['the authorization URL', oauth2({}), oauth2({ authorizeUrl: AWAY }), AWAY],
    [
      'the client id to the secret',
      oauth2({ authorizeUrl: HOME }),
      oauth2({ authorizeUrl: HOME, clientId: TOKEN }),
      'the browser',
    ],
    ['the proxy', {}, { proxy: { url: 'http://away.test:3128' } }, 'proxy http://away.test:3128'],
    ['tls.insecure', {}, { tls: { insecure: true } }, 'not checked'],
    ['tls.ca', { tls: { ca: 'one' } }, { tls: { ca: 'another' } }, 'tls.ca'],
    ['the Host header', {}, { headers: { Host: 'away.test' } }, 'away.test'],
    ['an expression on it', {}, { query: { q: '{{ $uppercase(secrets.token) }}' } }, '$uppercase'],
    [
      'a parameter of an expression on it',
      { query: { q: '{{ $substring(secrets.token, params.n) }}' }, params: { n: 1 } },
      { params: { n: 2 } },
      '$substring',
    ],
    ['an expression on all secrets', {}, { query: { q: '{{ secrets }}' } }, '{{ secrets }}'],
    [
      'an expression on its session',
      login({ extract: { id: '/id' } }),
      { query: { q: '{{ $uppercase(vars.id) }}' } },
      'vars.id',
    ],
  ])('%s', async (_, before, change, named) => {
    const { id, edited } = await sourceWith(before)
    const work = { draft: edited(change), part: { sync: 'items' } }
    const refusal = await prepare(id, work).catch((error) => error)
    expect(refusal).toMatchObject({ code: 'missing_secret', fix: expect.stringContaining('enter it again') })
    expect(refusal.message).toContain('"token"')
    expect(refusal.message).toContain(named)
    expect((await prepare(id, { draft: work.draft })).inputs.secrets).toEqual({})

    await enterSecrets(id, work.draft, { token: 'entered-again' })
    expect((await prepare(id, work)).inputs.secrets.token).toBe('entered-again')
  })

  test('a list of URLs', async () => {
    const { id, edited } = await sourceWith({})
    const draft = edited(calling({ forEach: { list: [HOME, `${AWAY}/a`] }, path: '{{ item }}' }))
    expect((await releaseSecrets(id, draft)).withheld.token).toContain(AWAY)
  })

  test('another secret that is the host', async () => {
    const { id, edited } = await sourceWith({ url: 'https://{{ secrets.host }}/v1' }, { host: 'home.test' })
    await enterSecrets(id, edited({}), { host: 'away.test' })
    const { secrets, withheld } = await releaseSecrets(id, edited({}))
    expect([Object.keys(secrets), Object.keys(withheld)]).toEqual([['host'], ['token']])
    expect(withheld.token).not.toContain('away.test')
  })

  test('the saved version', async () => {
    const { id, edited } = await sourceWith({})
    await saveVersion(id, edited({ url: AWAY }), 1)
    await expect(prepare(id, { part: { sync: 'items' } })).rejects.toThrow(AWAY)
    await saveVersion(id, edited({}), 2)
    expect((await prepare(id)).inputs.secrets).toEqual({ token: 'tok-abcdef' })
  })
})

test.each([
  ['the base path', {}, { url: `${HOME}/v2` }],
  ['http to https', { url: 'http://home.test' }, { url: HOME }],
  [
    'a path, a query and a header',
    {},
    calling({ path: '/a/{{ run.date }}', query: { key: TOKEN }, headers: { a: 'b' } }),
  ],
  ['a parameter after the host', { url: `${HOME}/{{ params.v }}`, params: { v: 1 } }, { params: { v: 2 } }],
  ['a connection at the same origin', {}, { connections: { other: { url: `${HOME}/other` } } }],
  ['taking the proxy away', { proxy: 'http://away.test' }, { proxy: undefined }],
  ['the scope', oauth2({}), oauth2({ scope: 'read', tokenUrl: '/oauth/token' })],
])('a secret is still released after a change of %s', async (_, before, change) => {
  const { id, edited } = await sourceWith(before)
  expect(await releaseSecrets(id, edited(change))).toEqual({ secrets: { token: 'tok-abcdef' }, withheld: {} })
})

test.each([
  calling({ extract: { copy: { value: TOKEN } } }),
  calling({ failIf: "$substring(secrets.token, 0, 1) = 't'" }),
  { retryIf: "secrets.token > 'm'" },
  oauth2({ extract: { copy: { value: TOKEN } } }),
])('a secret outside a request is refused, in a draft and on saving: %j', async (change) => {
  const { id, edited } = await sourceWith({})
  await expect(prepare(id, { draft: edited(change) })).rejects.toThrow('cannot be used here')
  await expect(saveVersion(id, edited(change), 1)).rejects.toThrow('cannot be used here')
})

test('a value computed from a secret is sent, and masked', async () => {
  const api = await serve(({ query }) => query)
  const { id } = await sourceWith({ url: api.url, query: { q: '{{ $uppercase(secrets.token) }}' } })
  const { file, inputs } = await prepare(id)
  const sample = await sampleCall(file, 'items', inputs)
  expect(api.requests[0].query.q).toBe('TOK-ABCDEF')
  expect(JSON.stringify(sample)).not.toContain('ABCDEF')
})

test('credentials written into the text are sent, and are in no stored version', async () => {
  const api = await serve(() => [])
  const { id } = await sourceWith({ url: api.url })
  const text = `name: written
url: ${api.url}
auth: { type: basic, username: me, password: 007123 } # the service account
headers:
  X-Api-Key: key-4471
  Accept: application/json
syncs:
  items:
    calls:
      - query: { access_token: acc-9920, page_token: first }
`
  await expect(saveVersion(id, text, 7)).rejects.toThrow('saved elsewhere')
  await saveVersion(id, text, 1)
  const stored = await getSourceVersion(id, 2)
  expect(stored).not.toMatch(/7123|key-4471|acc-9920/)
  expect(stored).toMatch(/secrets.password }}" } # the service account.*application\/json.*page_token: first/s)
  const { file, inputs } = await prepare(id)
  await sampleCall(file, 'items', inputs)
  expect(api.requests[0]).toMatchObject({
    headers: { authorization: `Basic ${btoa('me:007123')}`, 'x-api-key': 'key-4471' },
    query: { access_token: 'acc-9920' },
  })
})
