import { constants, createHmac, generateKeyPairSync, verify } from 'node:crypto'
import { expect, onTestFinished, test, vi } from 'vitest'
import { answer, serve } from '../../../test/api'
import { failureOf, ITEMS, load, openAuth, REFUSED } from '../../../test/auth'

const newRsa = () => generateKeyPairSync('rsa', { modulusLength: 2048 })
const pemOf = ({ privateKey }, type = 'pkcs8', more = {}) => privateKey.export({ type, format: 'pem', ...more })
const rsa = newRsa()
const otherRsa = newRsa()
const ec = generateKeyPairSync('ec', { namedCurve: 'P-256' })
const ed = generateKeyPairSync('ed25519')
const SECRET = 'a shared secret'

/** The header and claims of a JWT that Node's own crypto finds valid and current. */
function verified(token = '') {
  const [head, payload, tail] = token.split('.')
  const [header, claims] = [head, payload].map((part) => JSON.parse(Buffer.from(part, 'base64url')))
  const [data, signature] = [Buffer.from(`${head}.${payload}`), Buffer.from(tail, 'base64url')]
  const checks = {
    HS256: () => createHmac('sha256', SECRET).update(data).digest().equals(signature),
    RS256: () => verify('sha256', data, rsa.publicKey, signature),
    PS512: () => verify('sha512', data, { key: rsa.publicKey, padding: constants.RSA_PKCS1_PSS_PADDING }, signature),
    ES256: () => verify('sha256', data, { key: ec.publicKey, dsaEncoding: 'ieee-p1363' }, signature),
    EdDSA: () => verify(null, data, ed.publicKey, signature),
  }
  return checks[header.alg]() && claims.exp * 1000 > Date.now() ? { header, claims } : undefined
}

const serveJwt = () =>
  serve(({ headers }) => (verified(headers.authorization.slice(7)) ? [{ id: 1 }] : answer(401, headers)))
const encrypted = { cipher: 'aes-256-cbc', passphrase: 'open sesame' }

test.each([
  ['a shared secret', { key: SECRET }],
  ['a shared secret in base64', { key: btoa(SECRET), keyEncoding: 'base64' }],
  ['PKCS#8', { key: pemOf(rsa) }],
  ['PKCS#1 with CRLF', { key: pemOf(rsa, 'pkcs1').replaceAll('\n', '\r\n'), algorithm: 'PS512' }],
  ['a PEM with \\n written out', { key: pemOf(rsa).replaceAll('\n', '\\n') }],
  ['a PEM on one line', { key: pemOf(rsa).replaceAll('\n', ' ') }],
  ['a JSON key file', { key: JSON.stringify({ type: 'service_account', private_key: pemOf(rsa) }) }],
  ['encrypted PKCS#8', { key: pemOf(rsa, 'pkcs8', encrypted), passphrase: 'open sesame' }],
  ['encrypted PKCS#1', { key: pemOf(rsa, 'pkcs1', encrypted), passphrase: 'open sesame' }],
  ['an EC key', { key: pemOf(ec, 'sec1') }],
  ['an Ed25519 key', { key: pemOf(ed) }],
])('signs with %s', async (_, settings) => {
  expect(await load((await serveJwt()).url, { type: 'jwt', ...settings })).toEqual([1])
})

test.each([['wrong'], [pemOf(otherRsa)]])('a wrong key is refused, and an echoed JWT is masked (%#)', async (key) => {
  const api = await serveJwt()
  const failure = await failureOf(load(api.url, { type: 'jwt', key }))
  expect(failure).toMatch(/refused the credentials.*Bearer [\w-]+\.[\w-]+\.•/s)
})

test.each([
  [{ key: rsa.publicKey.export({ type: 'spki', format: 'pem' }) }, /no private key/],
  [{ key: SECRET, algorithm: 'RS256' }, /no private key/],
  [{ key: pemOf(rsa), algorithm: 'HS256' }, /cannot be signed with HS256/],
  [{ key: pemOf(rsa, 'pkcs8', encrypted) }, /check its passphrase/],
  [{ key: pemOf(rsa).replace(/\n.*\n/, '\n') }, /a part may be missing/],
])('an unfit key is explained (%#)', async (settings, message) => {
  expect(await failureOf(load((await serveJwt()).url, { type: 'jwt', ...settings }))).toMatch(message)
})

test('claims take templates, and each JWT has fresh times', async () => {
  const { sign } = await openAuth({
    type: 'jwt',
    key: SECRET,
    claims: { sub: 'user-{{ 1 + 1 }}', roles: ['a'], gone: null },
    header: { kid: 'k1' },
    lifetime: '10m',
    tokenHeader: 'X-Token',
    tokenPrefix: '',
  })
  onTestFinished(() => vi.useRealTimers())
  for (const iat of [1000, 9000]) {
    vi.useFakeTimers({ toFake: ['Date'], now: iat * 1000 })
    expect(verified((await sign('http://example.org')).headers['X-Token'])).toEqual({
      header: { alg: 'HS256', typ: 'JWT', kid: 'k1' },
      claims: { sub: 'user-2', roles: ['a'], iat, exp: iat + 600 },
    })
  }
})

test('a retry has a new JWT', async () => {
  const api = await serve(({ number }) => (number === 1 ? answer(503) : []))
  await load(api.url, { type: 'jwt', key: SECRET, jti: true })
  const [first, second] = api.requests.map(({ headers }) => verified(headers.authorization.slice(7)).claims.jti)
  expect(second).not.toBe(first)
})

async function serveAssertions({ failsFirst = false } = {}) {
  const seen = []
  const api = await serve(({ path, body, headers, number }) => {
    if (path !== '/token') return headers.authorization === 'Bearer the-access-token' ? [{ id: 1 }] : REFUSED
    const { grant_type, assertion } = Object.fromEntries(new URLSearchParams(body))
    const { claims } = verified(assertion) ?? {}
    const isReplay = claims?.jti && seen.some(({ jti }) => jti === claims.jti)
    if (grant_type !== 'urn:ietf:params:oauth:grant-type:jwt-bearer' || !claims || isReplay)
      return answer(400, { error: 'invalid_grant', assertion })
    seen.push(claims)
    return failsFirst && number === 1 ? answer(503) : { access_token: 'the-access-token' }
  })
  const loadWith = (jwt, more) =>
    load(api.url, { type: 'oauth2', grant: 'jwt_bearer', tokenUrl: '/token', jwt, ...more }, ITEMS)
  return { ...api, seen, loadWith }
}

test("jwt_bearer: a Google service account's assertion is for the token URL", async () => {
  const { url, seen, loadWith, requests } = await serveAssertions()
  expect(await loadWith({ key: pemOf(rsa), claims: { iss: 'robot@example.com', scope: 'read' } })).toEqual([1])
  expect(seen).toMatchObject([{ iss: 'robot@example.com', scope: 'read', aud: `${url}/token` }])
  expect([...new URLSearchParams(requests[0].body).keys()]).toEqual(['grant_type', 'assertion'])
})

test("jwt_bearer: Salesforce's assertion is from the client, and is made anew for a retry", async () => {
  const { seen, loadWith } = await serveAssertions({ failsFirst: true })
  const claims = { sub: 'user@example.com', aud: 'https://login.example.com' }
  expect(await loadWith({ key: pemOf(rsa), claims, jti: true }, { clientId: 'app' })).toEqual([1])
  expect(seen[1]).toMatchObject({ ...claims, iss: 'app' })
})

test('jwt_bearer: a refused assertion is masked, and the advice names the JWT', async () => {
  const failure = await failureOf((await serveAssertions()).loadWith({ key: pemOf(otherRsa) }))
  expect(failure).toMatch(/invalid_grant.*Check "jwt"/s)
  expect(failure).not.toContain('eyJ')
})
