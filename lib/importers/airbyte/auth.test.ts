import { describe, expect, test } from 'vitest'
import { manifest, option, runManifest, stream } from '../../../test/airbyte'

const one = () => ({ data: [{ id: 1 }] })
const secret = { type: 'string', airbyte_secret: true }

describe('auth', () => {
  const properties = { key: secret, user: { type: 'string', default: 'ada' } }
  const run = (authenticator, handler = one, more = {}) =>
    runManifest(
      handler,
      manifest([stream('items', { requester: { authenticator } })], { ...properties, ...more }, ['key']),
      {
        secrets: { key: 'k-12345', login_token: 't-98765' },
      },
    )
  const key = '{{ config.key }}'
  const withToken = ({ path }) => (path.endsWith('/token') ? { access_token: 'fresh', session: { id: 's-1' } } : one())

  test.each([
    [{ type: 'BearerAuthenticator', api_token: key }, { headers: { authorization: 'Bearer k-12345' } }],
    [
      { type: 'ApiKeyAuthenticator', header: 'X-Key', api_token: `Token ${key}` },
      { headers: { 'x-key': 'Token k-12345' } },
    ],
    [{ type: 'ApiKeyAuthenticator', inject_into: option('k'), api_token: key }, { query: { k: 'k-12345' } }],
    [
      { type: 'BasicHttpAuthenticator', username: key, password: 'X' },
      { headers: { authorization: `Basic ${btoa('k-12345:X')}` } },
    ],
  ])('%j', async (authenticator, sent) => {
    expect((await run(authenticator)).requests).toMatchObject([sent])
  })

  test('a credential that is written out becomes a secret', async () => {
    const streams = [
      stream('items', { requester: { authenticator: { type: 'BearerAuthenticator', api_token: 'zz9q-plural' } } }),
    ]
    const { printed, requests } = await runManifest(one, streams)
    expect(printed).not.toContain('zz9q')
    expect(requests[0].headers.authorization).toBe('Bearer zz9q-plural')
  })

  const oauth = {
    type: 'OAuthAuthenticator',
    token_refresh_endpoint: 'https://api.example.com/token',
    client_id: 'app',
    client_secret: key,
  }
  test.each([
    [
      { refresh_token: key },
      { grant_type: 'refresh_token', client_id: 'app', client_secret: 'k-12345', refresh_token: 'k-12345' },
    ],
    [
      { grant_type: 'client_credentials', refresh_request_body: { audience: 'x' } },
      { grant_type: 'client_credentials', client_id: 'app', client_secret: 'k-12345', audience: 'x' },
    ],
    [
      { grant_type: 'account', client_id_name: 'appId' },
      { grant_type: 'account', appId: 'app', client_secret: 'k-12345' },
    ],
  ])('OAuth with %j', async (more, form) => {
    const { requests } = await run({ ...oauth, ...more }, withToken)
    expect(Object.fromEntries(new URLSearchParams(requests[0].body))).toEqual(form)
    expect(requests[1].headers.authorization).toBe('Bearer fresh')
  })

  test('a session token comes from a login that has auth of its own', async () => {
    const authenticator = { type: 'BasicHttpAuthenticator', username: '{{ config.user }}', password: key }
    const session = {
      type: 'SessionTokenAuthenticator',
      login_requester: {
        type: 'HttpRequester',
        url_base: 'https://api.example.com/auth',
        path: 'token',
        http_method: 'POST',
        authenticator,
      },
      session_token_path: ['session', 'id'],
      request_authentication: { type: 'ApiKey', inject_into: option('X-Session', 'header') },
    }
    const [login, data] = (await run(session, withToken)).requests
    expect(login).toMatchObject({
      method: 'POST',
      path: '/auth/token',
      headers: { authorization: `Basic ${btoa('ada:k-12345')}` },
    })
    expect([data.headers['x-session'], data.headers.authorization]).toEqual(['s-1', undefined])
  })

  test('a legacy session signs in with a name and a password', async () => {
    const legacy = {
      type: 'LegacySessionTokenAuthenticator',
      header: 'X-Session',
      login_url: 'token',
      session_token_response_key: 'access_token',
      username: 'ada',
      password: key,
    }
    const [login, data] = (await run(legacy, withToken)).requests
    expect([login.path, JSON.parse(login.body)]).toEqual(['/v1/token', { username: 'ada', password: 'k-12345' }])
    expect(data.headers['x-session']).toBe('fresh')
  })

  test('a JWT is signed with its claims', async () => {
    const jwt = {
      type: 'JwtAuthenticator',
      secret_key: key,
      algorithm: 'HS256',
      header_prefix: 'Bearer',
      token_duration: 60,
      jwt_payload: { iss: '{{ config.user }}' },
    }
    const claims = JSON.parse(
      Buffer.from((await run(jwt)).requests[0].headers.authorization.split('.')[1], 'base64url').toString(),
    )
    expect([claims.iss, claims.exp - claims.iat]).toEqual(['ada', 60])
  })

  test('of several ways to sign in, one is taken and named', async () => {
    const authenticators = {
      oauth: { ...oauth, refresh_token: key },
      token: { type: 'BearerAuthenticator', api_token: '{{ config.login.token }}' },
    }
    const login = { type: 'object', oneOf: [{ properties: { token: secret } }] }
    const { requests, warnings } = await run(
      { type: 'SelectiveAuthenticator', authenticator_selection_path: ['login', 'way'], authenticators },
      one,
      { login },
    )
    expect(requests[0].headers.authorization).toBe('Bearer t-98765')
    expect(warnings[0].message).toBe('The source signs in by "token", and not by "oauth".')
  })
})
