import { createHash, randomUUID } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { answer, serve } from '../../../test/api'
import { curl, curlHas, failureOf, ITEMS, idsTo, load, PAGED, pageOf } from '../../../test/auth'
import { runInMemory, sourceOf } from '../../../test/engine'
import { resolve } from '../http/address'
import { parseChallenges, quoted } from './challenges'
import { answerDigest } from './digest-answer'

const AUTH = { type: 'digest', username: 'Jäsøn', password: 'pässword:1' }
const bytes = (text) => Buffer.from(text).toString('latin1')

function answerTo(challenge, path, cnonce, username, password) {
  const request = { method: 'GET', address: resolve(`http://example.org${path}`), headers: {} }
  const [{ parameters }] = parseChallenges(challenge)
  return answerDigest(request, { parameters, count: 1, cnonce }, bytes(username), password)
}

test.each([
  ['MD5', '8ca523f5e9506fed4657c9700eebdbec'],
  ['SHA-256', '753927fa0e85d155564e2e272a28d1802ca10daf4496794697cf8db5856cb6c1'],
])('gives the %s response of RFC 7616, section 3.9.1', (algorithm, response) => {
  const challenge = `Digest realm="http-auth@example.org", qop="auth, auth-int", algorithm=${algorithm}, nonce="7ypf/xlj9XXwfDPEoM4URrv/xwf94BcCAzFZH4GiTo0v"`
  const cnonce = 'f2/wE4q74E6zIJEtWaHKaf5wv/H5QzzpXusqGemxURZJ'
  expect(answerTo(challenge, '/dir/index.html', cnonce, 'Mufasa', 'Circle of Life')).toContain(`response="${response}"`)
})

test('gives the SHA-512-256 response and hashed user of RFC 7616, section 3.9.2, as its erratum has them', () => {
  const challenge =
    'Digest realm="api@example.org", qop="auth", algorithm=SHA-512-256, nonce="5TsQWLVdgBdmrQ0XsxbDODV+57QdFR34I9HAbC/RVvkK", charset=UTF-8, userhash=true'
  const cnonce = 'NTg6RKcb9boFIAS3KrFK9BGeh+iDa/sm6jUMp2wds69v'
  const header = answerTo(challenge, '/doe.json', cnonce, 'Jäsøn Doe', 'Secret, or not?')
  expect(header).toContain('username="793263caabb707a56211940d90411ea4a575adeccb7e360aeb624ed06ece9b0b"')
  expect(header).toContain('response="3798d4131c277846293534c3edc11bd8a5e4cdcbff78b05db9d95eeb1cec68a5"')
})

test('reads any quoted value among other challenges', () => {
  const property = fc.property(fc.string(), (realm) => {
    expect(parseChallenges(`Negotiate, NTLM abc==, Digest Realm = ${quoted(realm)},stale=true, Basic`)).toEqual([
      { scheme: 'negotiate', parameters: new Map() },
      { scheme: 'ntlm', parameters: new Map(), token: 'abc==' },
      { scheme: 'digest', parameters: new Map(Object.entries({ realm, stale: 'true' })) },
      { scheme: 'basic', parameters: new Map() },
    ])
  })
  fc.assert(property, { seed: 1 })
})

/** It insists that each nonce's counts go up by one. */
function serveDigest({ algorithm = 'MD5', qop = 'auth', uses = 1000, others = [], rotates = false, handler = pageOf }) {
  const counts = new Map()
  const name = algorithm.replace('-sess', '').replace('SHA-', 'sha')
  const hash = (text) => createHash(name).update(text).digest('hex')
  const newNonce = (nonce = randomUUID()) => counts.set(nonce, 0) && nonce
  const challenge = (stale) => {
    const own = `Digest realm="a, b", nonce="${newNonce()}", opaque="o", algorithm=${algorithm}, stale=${stale}`
    return answer(401, '', { 'www-authenticate': [...others, qop ? `${own}, qop="${qop}"` : own] })
  }
  return serve((request) => {
    const { method, url, headers, body } = request
    const fields = (headers.authorization ?? '').matchAll(/(\w+)=(?:"(.*?)"|([^,]*))/g)
    const got = Object.fromEntries([...fields].map(([, key, inQuotes, bare]) => [key, inQuotes ?? bare]))
    const account = hash(`${AUTH.username}:a, b:${AUTH.password}`)
    const a1 = algorithm.endsWith('-sess') ? hash(`${account}:${got.nonce}:${got.cnonce}`) : account
    const a2 = hash(qop === 'auth-int' ? `${method}:${url}:${hash(body)}` : `${method}:${url}`)
    const expected = hash(qop ? `${a1}:${got.nonce}:${got.nc}:${got.cnonce}:${qop}:${a2}` : `${a1}:${got.nonce}:${a2}`)
    const count = counts.get(got.nonce) + 1
    const isRight = got.response === expected && got.opaque === 'o' && got.username === bytes(AUTH.username)
    if (!isRight || (qop && Number.parseInt(got.nc, 16) !== count)) return challenge(false)
    if (count > uses) return challenge(true)
    counts.set(got.nonce, count)
    const result = handler(request)
    return rotates ? answer(200, result, { 'authentication-info': `nextnonce="${newNonce()}"` }) : result
  })
}

const HABITS = [{}, { qop: '' }, { qop: 'auth-int' }, { algorithm: 'MD5-sess' }, { algorithm: 'SHA-256' }]

test.skipIf(!curlHas('--digest')).each(HABITS)('the server here agrees with curl on %j', async (habits) => {
  const { url } = await serveDigest(habits)
  expect(await curl('--digest', '-u', `${AUTH.username}:${AUTH.password}`, `${url}/items?a=b`)).toBe(200)
  expect(await curl('--digest', '-u', `${AUTH.username}:wrong`, `${url}/items`)).toBe(401)
})

test.each([...HABITS, { algorithm: 'SHA-512-256' }, { algorithm: 'SHA-256-sess' }])(
  'is accepted with %j, and a wrong password is tried once',
  async (habits) => {
    const api = await serveDigest(habits)
    expect(await load(api.url, AUTH, { ...ITEMS, query: { q: 'a b' }, json: { name: 'é' } })).toEqual([1])
    expect(await failureOf(load(api.url, { ...AUTH, password: 'wrong' }))).toMatch(/refused the credentials/)
    expect(api.requests).toHaveLength(4)
  },
)

test('picks the strongest of several challenges', async () => {
  const others = ['Basic realm="x"', 'Digest realm="x", nonce="n", algorithm=MD5', 'Digest nonce="n", algorithm=SM3']
  expect(await load((await serveDigest({ algorithm: 'SHA-256', others })).url, AUTH)).toEqual([1])
})

test('names an algorithm that it does not have', async () => {
  const api = await serve(() => answer(401, '', { 'www-authenticate': 'Digest nonce="n", algorithm=SM3' }))
  expect(await failureOf(load(api.url, AUTH))).toMatch(/Digest with SM3/)
})

test('pages in parallel need a challenge only for each request in flight', async () => {
  const api = await serveDigest({})
  const { tables } = await runInMemory(sourceOf(api.url, PAGED, { auth: AUTH, concurrency: 4 }))
  expect(tables.items).toHaveLength(20)
  const pages = new Set(api.requests.map(({ url }) => url))
  expect(api.requests.length - pages.size).toBeLessThanOrEqual(4)
})

test('goes on after a stale nonce', async () => {
  expect(await load((await serveDigest({ uses: 2 })).url, AUTH, PAGED)).toEqual(idsTo(20))
})

test('takes the next nonce that the server names', async () => {
  const api = await serveDigest({ uses: 1, rotates: true })
  await runInMemory(sourceOf(api.url, [{ path: '/a' }, { path: '/b' }, ITEMS], { auth: AUTH }))
  expect(api.requests.map(({ path }) => path)).toEqual(['/a', '/a', '/b', '/items'])
})

test('a retry has the next count', async () => {
  const api = await serveDigest({ handler: ({ number }) => (number === 2 ? answer(503) : [{ id: 1 }]) })
  expect(await load(api.url, AUTH)).toEqual([1])
  expect(api.requests[2].headers.authorization).toContain('nc=00000002')
})
