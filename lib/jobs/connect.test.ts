import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest'
import { stringify } from 'yaml'
import { answer, serve } from '../../test/api'
import { createTestDatabase } from '../../test/database'
import { handleDemo } from '../demo/handle'
import { DEMO_CLIENT } from '../demo/oauth'
import { sampleCall } from '../engine/sample'
import { closeStore, openStore } from '../store/client'
import { listSecretNames } from '../store/secrets'
import { beginConnect, connectFailure, finishConnect } from './connect'
import { prepare } from './prepare'
import { addSource, saveVersion } from './save-sources'

beforeAll(async () => openStore(await createTestDatabase()))
afterAll(closeStore)
afterEach(() => vi.useRealTimers())

const post = (url, fields) => fetch(url, { method: 'POST', body: new URLSearchParams(fields), redirect: 'manual' })

let sources = 0
async function setUp(grant = 'authorization_code') {
  const api = await serve(async ({ method, url, headers, body }) => {
    const response = await handleDemo(new Request(api.url + url, { method, headers, body: body || undefined }))
    return answer(response.status, await response.text(), Object.fromEntries(response.headers))
  })
  const auth = {
    type: 'oauth2',
    grant,
    tokenUrl: '/oauth/token',
    authorizeUrl: `${api.url}/demo/oauth/authorize`,
    clientId: DEMO_CLIENT.clientId,
    clientSecret: '{{ secrets.client }}',
    refreshToken: grant === 'authorization_code' ? '{{ secrets.grant }}' : undefined,
  }
  const text = stringify({
    name: `s${++sources}`,
    url: `${api.url}/demo`,
    auth,
    syncs: { orders: { calls: [{ path: '/orders' }] } },
  })
  const { id } = await addSource(text, { client: DEMO_CLIENT.clientSecret })
  const redirectUri = `${api.url}/back`
  return {
    id,
    text,
    redirectUri,
    token: (fields) =>
      post(`${api.url}/demo/oauth/token`, {
        client_id: DEMO_CLIENT.clientId,
        client_secret: DEMO_CLIENT.clientSecret,
        ...fields,
      }),
    async decide(decision) {
      const response = await post(await beginConnect(id, undefined, redirectUri), { decision })
      return new URL(response.headers.get('location')).searchParams
    },
    async status() {
      const { file, inputs } = await prepare(id)
      return (await sampleCall(file, 'orders', inputs)).status
    },
  }
}

test('an answer connects the source, once', async () => {
  const { id, decide, status } = await setUp()
  const allowed = await decide('allow')
  expect(await finishConnect(allowed)).toEqual({ sourceId: id })
  expect(await status()).toBe(200)
  expect(await finishConnect(allowed)).toBeUndefined()
})

test('an answer is not taken late, after a denial, for another flow, or for other settings', async () => {
  const { id, text, decide } = await setUp()
  const failureOf = async (answer) => connectFailure((await finishConnect(answer)).failure).message
  expect(await failureOf(await decide('deny'))).toContain('denied')

  const mixed = await decide('allow')
  mixed.set('code', (await decide('allow')).get('code'))
  expect(await failureOf(mixed)).toContain('invalid_grant')

  const overtaken = await decide('allow')
  await saveVersion(id, `${text}retries: 1\n`, 1)
  expect(await failureOf(overtaken)).toContain('was changed')

  const late = await decide('allow')
  vi.setSystemTime(Date.now() + 11 * 60_000)
  expect(await finishConnect(late)).toBeUndefined()
  expect(await listSecretNames(id)).toEqual(['client'])
})

test('the demo grants client credentials, and takes each refresh token once', async () => {
  expect(await (await setUp('client_credentials')).status()).toBe(200)
  const { id, decide, token } = await setUp()
  await finishConnect(await decide('allow'))
  const refresh = { grant_type: 'refresh_token', refresh_token: (await prepare(id)).inputs.secrets.grant }
  expect((await token({ ...refresh, client_secret: 'wrong' })).status).toBe(401)
  expect((await (await token(refresh)).json()).refresh_token).not.toBe(refresh.refresh_token)
  expect((await token(refresh)).status).toBe(400)
})
