import { expect, test } from 'vitest'
import { failureOf, ITEMS } from '../../test/auth'
import { memoryCommons } from '../../test/commons'
import { runInMemory, sourceOf } from '../../test/engine'
import { CLIENT, serveOAuth } from '../../test/oauth-server'
import { beginAuthorization, completeAuthorization } from './authorize'

const redirectUri = 'http://127.0.0.1/callback'

async function setUp(habits = {}, more = {}) {
  const api = await serveOAuth(habits)
  const auth = api.auth('authorization_code', {
    authorizeUrl: `${api.url}/authorize?tenant=1`,
    clientSecret: '{{ secrets.client }}',
    refreshToken: '{{ secrets.grant }}',
    scope: 'read write',
    ...more,
  })
  const file = sourceOf(api.url, ITEMS, { auth })
  const inputs = { secrets: { client: CLIENT.clientSecret }, commons: memoryCommons() }
  async function connect(change = {}) {
    const { url, verifier, state } = await beginAuthorization(file, undefined, inputs, redirectUri)
    const back = await (await fetch(url)).json()
    expect(back.state).toBe(state)
    return completeAuthorization(file, undefined, inputs, { code: back.code, verifier, redirectUri, ...change })
  }
  const run = (grant) => runInMemory(file, { ...inputs, secrets: { ...inputs.secrets, grant } })
  return { api, connect, run }
}

test('the code is traded with its verifier, and runs use its token and then refresh it', async () => {
  const { api, connect, run } = await setUp({}, { authorizeParams: { access_type: 'offline' } })
  const grant = await connect()
  const expected = { tenant: '1', access_type: 'offline', response_type: 'code', client_id: 'app', scope: 'read write' }
  expect(api.requests[0].query).toMatchObject(expected)
  expect((await run(grant)).tables.items).toHaveLength(1)
  api.access.clear()
  expect((await run(grant)).tables.items).toHaveLength(1)
  expect(api.grants.map((form) => form.get('grant_type'))).toEqual(['authorization_code', 'refresh_token'])
})

test('another verifier is refused', async () => {
  const { connect } = await setUp()
  const failure = await failureOf(connect({ verifier: 'zz9-other' }))
  expect(failure).toMatch(/invalid_grant.*Press Connect again/s)
  expect(failure).not.toContain('zz9')
})

test('with no refresh token, the access token serves until it is refused', async () => {
  const { api, connect, run } = await setUp({ shape: ({ access_token }) => ({ access_token }) })
  const grant = await connect()
  expect((await run(grant)).tables.items).toHaveLength(1)
  api.access.clear()
  expect(await failureOf(run(grant))).toMatch(/issued no refresh token.*Press Connect/s)
})

test('a run before Connect says so', async () => {
  expect(await failureOf((await setUp()).run(''))).toMatch(/not been authorized yet/)
})

test('no secret reaches the browser', async () => {
  const { api, connect } = await setUp({}, { authorizeParams: { key: '{{ secrets.client }}' } })
  expect(await failureOf(connect())).toMatch(/would be given a secret/)
  expect(api.requests).toEqual([])
})
