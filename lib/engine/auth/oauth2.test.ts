import { expect, onTestFinished, test, vi } from 'vitest'
import { answer, serve } from '../../../test/api'
import { failureOf, ITEMS, idsTo, load, PAGED, pageOf, REFUSED } from '../../../test/auth'
import { memoryCommons } from '../../../test/commons'
import { runInMemory, sourceOf } from '../../../test/engine'
import { serveOAuth } from '../../../test/oauth-server'

const GRANTS = [
  ['client_credentials', {}, { clientSecret: 'zz9-wrong' }],
  ['password', { username: 'ann', password: 'open sesame' }, { password: 'zz9-wrong' }],
  ['refresh_token', { refreshToken: 'first-refresh-token' }, { refreshToken: 'zz9-wrong' }],
]

for (const place of ['body', 'header']) {
  test.each(GRANTS)(`%s finds that the client secret goes in the ${place}`, async (grant, settings, wrong) => {
    const api = await serveOAuth({ place })
    expect(await load(api.url, api.auth(grant, { ...settings, scope: ['a', 'b'] }), PAGED)).toEqual(idsTo(20))
    expect(api.grants.map((form) => form.get('scope'))).toEqual(['a b'])
    const failure = await failureOf(load(api.url, api.auth(grant, { ...settings, ...wrong })))
    expect(failure).toMatch(/refused to issue a token/)
    expect(failure).not.toContain('zz9')
  })
}

test('clientAuth sends the secret in one place only', async () => {
  const api = await serveOAuth({ place: 'header' })
  await load(api.url, api.auth('client_credentials', { clientAuth: 'header' }))
  expect(api.requests.map(({ body }) => body)).toEqual(['grant_type=client_credentials', ''])
})

test('params may repeat a name', async () => {
  const api = await serveOAuth()
  await load(api.url, api.auth('client_credentials', { params: { resource: ['a', 'b'] } }))
  expect(api.grants[0].getAll('resource')).toEqual(['a', 'b'])
})

test('the token request may be JSON, and the token may go in another header', async () => {
  const api = await serve(({ path }) => (path === '/token' ? { access_token: 'the-token' } : []))
  const auth = { type: 'oauth2', grant: 'client_credentials', tokenUrl: '/token', clientId: 'app' }
  await load(api.url, { ...auth, bodyFormat: 'json', tokenHeader: 'X-Token', tokenPrefix: '' })
  expect(JSON.parse(api.requests[0].body)).toEqual({ grant_type: 'client_credentials', client_id: 'app' })
  expect(api.requests[1].headers['x-token']).toBe('the-token')
})

test('a wrapped token is found, and an instance URL becomes the url', async () => {
  const instance = await serve((seen) => (api.access.has(seen.headers.authorization.slice(7)) ? pageOf(seen) : REFUSED))
  const api = await serveOAuth({ shape: (data) => ({ data, instance_url: instance.url }) })
  const auth = api.auth('client_credentials', { tokenPath: '/data/access_token', extract: { home: '/instance_url' } })
  expect(await load('{{ vars.home }}/v1', auth)).toEqual([1])
  expect(instance.requests[0].path).toBe('/v1/items')
})

test('a token serves later runs until it is about to expire', async () => {
  const api = await serveOAuth()
  const inputs = { commons: memoryCommons() }
  const run = () => load(api.url, api.auth('client_credentials'), ITEMS, inputs)
  await run()
  await run()
  expect(api.grants).toHaveLength(1)
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_590_000 })
  onTestFinished(() => vi.useRealTimers())
  await run()
  expect(api.grants).toHaveLength(2)
})

test('one renewal serves all requests in flight', async () => {
  const oauth = await serveOAuth()
  const waiting = []
  const api = await serve(async (seen) => {
    const token = seen.headers.authorization.slice(7)
    // The first token is refused on later pages, once several requests hold it.
    if (token !== [...oauth.access][0] || Number(seen.query.page) < 8) return pageOf(seen)
    await new Promise((release) => waiting.push(release) >= 3 && waiting.map((each) => each()))
    return REFUSED
  })
  expect(await load(api.url, oauth.auth('refresh_token', GRANTS[2][1]), PAGED)).toEqual(idsTo(20))
  expect(oauth.grants).toHaveLength(2)
})

test('an API that refuses every token is not asked for ever', async () => {
  const [oauth, api] = [await serveOAuth(), await serve(() => REFUSED)]
  expect(await failureOf(load(api.url, oauth.auth('client_credentials')))).toMatch(/refused the credentials/)
  expect(oauth.grants).toHaveLength(2)
})

test("the token is masked, and its endpoint gets none of the connection's headers and query", async () => {
  const api = await serveOAuth()
  const settings = { auth: api.auth('client_credentials'), headers: { 'X-Own': 'a' }, query: { own: 'b' } }
  expect(await failureOf(runInMemory(sourceOf(api.url, { path: '/missing' }, settings)))).toContain('"Bearer ••••••"')
  expect(api.requests.map(({ headers, query }) => [headers['x-own'], query.own])).toEqual([
    [undefined, undefined],
    ['a', 'b'],
  ])
})

test('a server that wants the secret in the header is heard when it refuses something else', async () => {
  const api = await serve(({ headers }) =>
    headers.authorization ? answer(400, { error: 'invalid_scope' }) : answer(401, { error: 'invalid_client' }),
  )
  const auth = {
    type: 'oauth2',
    grant: 'client_credentials',
    tokenUrl: '/token',
    clientId: 'app',
    clientSecret: 'zz9-zz9',
  }
  expect(await failureOf(load(api.url, auth))).toMatch(/invalid_scope.*Check "scope"/s)
})

test('a list of scopes from an expression is one parameter', async () => {
  const api = await serveOAuth()
  await load(api.url, api.auth('client_credentials', { scope: "{{ ['a', 'b'] }}" }))
  expect(api.grants[0].getAll('scope')).toEqual(['a b'])
})

test.each([3599.5, '3600'])('a token that expires in %j seconds is renewed in time', async (seconds) => {
  const api = await serveOAuth({ shape: (tokens) => ({ ...tokens, expires_in: seconds }) })
  const inputs = { commons: memoryCommons() }
  await load(api.url, api.auth('client_credentials'), ITEMS, inputs)
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_590_000 })
  onTestFinished(() => vi.useRealTimers())
  await load(api.url, api.auth('client_credentials'), ITEMS, inputs)
  expect(api.grants).toHaveLength(2)
})
