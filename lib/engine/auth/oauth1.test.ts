import { createHmac, generateKeyPairSync, verify } from 'node:crypto'
import { expect, test } from 'vitest'
import { answer, serve } from '../../../test/api'
import { failureOf, ITEMS, load, openAuth, REFUSED } from '../../../test/auth'
import { resolve } from '../http/address'
import { FORM } from '../http/draft'
import { baseStringOf, signerOf } from './oauth1'

const AUTH = {
  type: 'oauth1',
  consumerKey: 'ck',
  consumerSecret: 'c&s é!',
  token: 'the token',
  tokenSecret: 'ts*secret',
}
const newKeys = () => generateKeyPairSync('rsa', { modulusLength: 2048 })
const pemOf = ({ privateKey }) => privateKey.export({ type: 'pkcs1', format: 'pem' })
const keys = newKeys()

const protocol = (key, token, timestamp, nonce) =>
  Object.entries({
    oauth_consumer_key: key,
    oauth_token: token,
    oauth_signature_method: 'HMAC-SHA1',
    oauth_timestamp: timestamp,
    oauth_nonce: nonce,
  })

test('makes the base string of RFC 5849, section 3.4.1.1', () => {
  const address = resolve('http://EXAMPLE.com:80/request?b5=%3D%253D&a3=a&c%40=&a2=r%20b')
  const request = { method: 'POST', address, headers: { 'Content-Type': FORM }, body: 'c2&a3=2+q' }
  expect(baseStringOf(request, protocol('9djdj82h48djs9d2', 'kkk9d7dh3k39sjv7', '137131201', '7d8f3e4a'))).toBe(
    'POST&http%3A%2F%2Fexample.com%2Frequest&a2%3Dr%2520b%26a3%3D2%2520q%26a3%3Da%26b5%3D%253D%25253D%26c%2540%3D%26c2%3D%26oauth_consumer_key%3D9djdj82h48djs9d2%26oauth_nonce%3D7d8f3e4a%26oauth_signature_method%3DHMAC-SHA1%26oauth_timestamp%3D137131201%26oauth_token%3Dkkk9d7dh3k39sjv7',
  )
})

test('makes the signature of RFC 5849, section 1.2', async () => {
  const { config, tools } = await openAuth({
    ...AUTH,
    consumerSecret: 'kd94hf93k423kf44',
    tokenSecret: 'pfkkdhi9sl3r4s00',
  })
  const address = resolve('http://photos.example.net/photos?file=vacation.jpg&size=original')
  const parameters = protocol('dpf43f3p2l4k3l03', 'nnch734d00sl2jdk', '137131202', 'chapoH')
  const sign = await signerOf(config, tools)
  expect(sign(baseStringOf({ method: 'GET', address, headers: {} }, parameters))).toBe('MdpQcU8iPSUjWoN/UDMsK2sui9I=')
})

const percent = (text) =>
  Buffer.from(text)
    .toString('latin1')
    .replace(/[^\w.~-]/g, (byte) => `%${Buffer.from(byte, 'latin1').toString('hex').toUpperCase()}`)

function serveOAuth1(handler = () => [{ id: 1 }]) {
  const nonces = new Set()
  return serve((request) => {
    const { method, url, path, headers, body } = request
    const all = [
      ...new URLSearchParams(url.split('?')[1]),
      ...new URLSearchParams(headers['content-type'] === FORM ? body : ''),
      ...[...(headers.authorization ?? '').matchAll(/(oauth_\w+)="(.*?)"/g)].map(([, k, v]) => [
        k,
        decodeURIComponent(v),
      ]),
    ]
    const given = Object.fromEntries(all)
    const pairs = all.filter(([name]) => name !== 'oauth_signature').map((pair) => pair.map(percent))
    pairs.sort(([a, x], [b, y]) => ((a === b ? x < y : a < b) ? -1 : 1))
    const base = [method, `http://${headers.host}${path}`, pairs.map((p) => p.join('=')).join('&')]
      .map(percent)
      .join('&')
    const [kind, hash] = given.oauth_signature_method.split('-')
    const key = `${percent(AUTH.consumerSecret)}&${percent(AUTH.tokenSecret)}`
    const valid =
      kind === 'RSA'
        ? verify(hash, Buffer.from(base), keys.publicKey, Buffer.from(given.oauth_signature, 'base64'))
        : given.oauth_signature === (hash ? createHmac(hash, key).update(base).digest('base64') : key)
    if (!valid || given.oauth_token !== AUTH.token || nonces.has(given.oauth_nonce)) return REFUSED
    nonces.add(given.oauth_nonce)
    return handler(request)
  })
}

const AWKWARD = { ...ITEMS, query: { a: ['z', "é (1)*'"], 'a-b': '', a1: '+' }, form: { a: ['b c', 'b'] } }

test.each(['HMAC-SHA1', 'HMAC-SHA256', 'RSA-SHA1', 'RSA-SHA256', 'PLAINTEXT'])(
  '%s is accepted in the header and in the query, and not with a wrong secret',
  async (signatureMethod) => {
    const { url } = await serveOAuth1()
    const auth = { ...AUTH, signatureMethod, privateKey: pemOf(keys) }
    expect(await load(url, auth, AWKWARD)).toEqual([1])
    expect(await load(url, { ...auth, in: 'query' }, AWKWARD)).toEqual([1])
    const wrong = { ...auth, in: 'query', tokenSecret: 'wrong', privateKey: pemOf(newKeys()) }
    const failure = await failureOf(load(url, wrong))
    expect(failure).toMatch(/refused the credentials/)
    expect(failure).not.toContain('oauth_signature')
  },
)

test('the realm and a JSON body are sent and not signed, and a retry is signed afresh', async () => {
  const api = await serveOAuth1(({ number }) => (number === 1 ? answer(503) : [{ id: 1 }]))
  expect(await load(api.url, { ...AUTH, realm: '123_SB1' }, { ...ITEMS, json: { a: 'b=c' } })).toEqual([1])
  expect(api.requests[1].headers.authorization).toMatch(/^OAuth realm="123_SB1", oauth_/)
})

test('a next link that repeats the old signature is signed anew', async () => {
  const api = await serveOAuth1(({ url, number }) => ({
    data: [{ id: number }],
    next: number < 2 ? `${url}&p=2` : null,
  }))
  const call = { ...ITEMS, records: '/data', paginate: { type: 'next-url', from: '/next' } }
  expect(await load(api.url, { ...AUTH, in: 'query' }, call)).toEqual([1, 2])
})

test.each([
  ['the Host header', '/r%20v/X', { Host: 'EXAMPLE.COM:80' }, 'http%3A%2F%2Fexample.com%2Fr%2520v%2FX&'],
  ['bytes that are not UTF-8', '/?q=%e9%7e', {}, 'http%3A%2F%2Fa.test%2F&q%3D%25E9~'],
  ['a name that starts with ?', '/??q=100%', {}, 'http%3A%2F%2Fa.test%2F&%253Fq%3D100%2525'],
])('the base string is made of %s', (_, target, headers, expected) => {
  expect(baseStringOf({ method: 'GET', address: resolve(`http://a.test${target}`), headers }, [])).toBe(
    `GET&${expected}`,
  )
})
