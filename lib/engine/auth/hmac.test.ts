import { createHash, createHmac } from 'node:crypto'
import { expect, onTestFinished, test, vi } from 'vitest'
import { answer, serve } from '../../../test/api'
import { failureOf, ITEMS, load, openAuth, REFUSED } from '../../../test/auth'
import { FORM } from '../http/draft'

const SECRET = Buffer.from('a shared secret, long enough').toString('base64')
const PLAIN = { type: 'hmac', secret: SECRET, message: '{body}', headers: { Sign: '{signature}' } }
const mac = (hash, key, encoding, ...parts) =>
  parts.reduce((h, part) => h.update(part), createHmac(hash, key)).digest(encoding)

const KRAKEN = {
  secretEncoding: 'base64',
  algorithm: 'sha512',
  encoding: 'base64',
  message: '{path}{bodyHash}',
  bodyHash: { of: '{nonce}{body}', encoding: 'binary' },
  nonce: 'increasing',
  body: { nonce: '{nonce}' },
}
const BINANCE = {
  message: '{query}{body}',
  timestamp: 'milliseconds',
  query: { signature: '{signature}', timestamp: '{timestamp}' },
}

test.each([
  ['sha256', '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843'],
  ['sha1', 'effcdf6ae5eb2fa2d27416d5f184df9c259a7c79'],
])('gives the %s of the second case of RFC 4231 and RFC 2202', async (algorithm, signature) => {
  const { sign } = await openAuth({ ...PLAIN, algorithm, secret: '4a656665', secretEncoding: 'hex' })
  expect((await sign('http://example.org', { body: 'what do ya want for nothing?' })).headers.Sign).toBe(signature)
})

test("gives the signature in Binance's documentation", async () => {
  const secret = 'NhqPtmdSJYdKjVHjA7PZj4Mge3R5YNiP1e3UZjInClVN65XAbvqqM6A7H5fATj0j'
  const { sign } = await openAuth({ ...PLAIN, ...BINANCE, secret })
  vi.useFakeTimers({ toFake: ['Date'], now: 1499827319559 })
  onTestFinished(() => vi.useRealTimers())
  const order = 'symbol=LTCBTC&side=BUY&type=LIMIT&timeInForce=GTC&quantity=1&price=0.1&recvWindow=5000'
  expect((await sign(`http://example.org/?signature=old&${order}`)).address.query).toBe(
    `${order}&timestamp=1499827319559&signature=c8db56825ae71d6d79447849e617115f4a920fa2acdcab2b053c4b2838bd6b71`,
  )
})

test("gives the signature in Kraken's documentation", async () => {
  const secret = 'kQH5HW/8p1uGOVjbgWA7FunAmGO8lsSUXNsu3eow76sz84Q18fWxnyRzBHCd3pd5nE9qa99HAZtuZuj6F1huXg=='
  const bodyHash = { ...KRAKEN.bodyHash, of: '1616492376594{body}' }
  const { sign } = await openAuth({ ...PLAIN, ...KRAKEN, secret, bodyHash, body: {} })
  const body = 'nonce=1616492376594&ordertype=limit&pair=XBTUSD&price=37500&type=buy&volume=1.25'
  const { headers } = await sign('http://example.org/0/private/AddOrder', { body, headers: { 'content-type': FORM } })
  expect(headers.Sign).toBe('4/dpxb3iT4tp/ZCVEwSnEsLxx0bqyhLpdfOpc6fn7OR8+UClSV5n9E6aSS8MPtnRfp32bAb0nmbRn6H8ndwLUQ==')
})

const decoded = Buffer.from(SECRET, 'base64')
const sha256 = (text, encoding) => createHash('sha256').update(text).digest(encoding)

const STYLES = {
  Coinbase: [
    {
      secretEncoding: 'base64',
      encoding: 'base64',
      message: '{timestamp}{method}{target}{body}',
      timestamp: 'iso',
      headers: { Sign: '{signature}', Time: '{timestamp}' },
    },
    ({ method, url, body, headers }) =>
      headers.sign === mac('sha256', decoded, 'base64', headers.time, method, url, body),
  ],
  Binance: [
    BINANCE,
    ({ url, body, query }) =>
      query.signature === mac('sha256', SECRET, 'hex', /\?(.*timestamp=\d{13})&signature=\w+$/.exec(url)[1], body),
  ],
  Kraken: [
    KRAKEN,
    ({ path, body, headers }) =>
      headers.sign === mac('sha512', decoded, 'base64', path, sha256(new URLSearchParams(body).get('nonce') + body)),
  ],
  'signed headers': [
    {
      encoding: 'HEX',
      message: '{url}\n{host}\n{header:content-type}\n{header:Date}\n{header:Digest}\n{nonce}',
      timestamp: 'http',
      headers: { Sign: 'v0={nonce}:{signature}', Date: '{timestamp}', Digest: '{bodyHash}' },
    },
    ({ url, body, headers: { sign, host, date } }) => {
      const [nonce, signature] = sign.slice('v0='.length).split(':')
      const lines = [`http://${host}${url}`, host, FORM, date, sha256(body, 'hex'), nonce]
      return signature === mac('sha256', SECRET, 'hex', lines.join('\n')).toUpperCase()
    },
  ],
}

test.each(Object.keys(STYLES))('%s: accepted, signed afresh on a retry, refused with a wrong secret', async (name) => {
  const [style, isValid] = STYLES[name]
  const api = await serve((request) => (!isValid(request) ? REFUSED : request.number === 1 ? answer(503) : [{ id: 1 }]))
  const call = { ...ITEMS, query: { q: 'a b' }, form: { name: 'é' } }
  expect(await load(api.url, { ...PLAIN, ...style }, call)).toEqual([1])
  expect(api.requests[1].headers.sign).not.toBe(api.requests[0].headers.sign)
  const failure = await failureOf(load(api.url, { ...PLAIN, ...style, secret: 'd3Jvbmc=' }, call))
  expect(failure).toMatch(/refused the credentials/)
  expect(failure).not.toContain('signature=')
})

test('braces in a secret are not placeholders', async () => {
  const api = await serve(() => [])
  const auth = { ...PLAIN, headers: { Sign: '{signature}', Key: '{{ secrets.key }} {method}' } }
  await load(api.url, auth, ITEMS, { secrets: { key: 'a{path}b' } })
  expect(api.requests[0].headers.key).toBe('a{path}b GET')
})

test.each([
  [{ message: '{metod}' }, /\{metod\} cannot be used here/],
  [{ message: '{signature}' }, /\{signature\} cannot be used here/],
  [{ headers: {} }, /put "\{signature\}" in/i],
  [{ message: '{header:X-Key}' }, /no such header/],
  [{ secret: 'zz9-secret', secretEncoding: 'hex' }, /"secret" is not hex/],
])('%j is refused before any request', async (change, message) => {
  const api = await serve(() => [])
  expect(await failureOf(load(api.url, { ...PLAIN, ...change }))).toMatch(message)
  expect(api.requests).toEqual([])
})

test('only echoed signatures reach the masker, and only so many', async () => {
  const { sign, tools } = await openAuth({ ...PLAIN, message: '{nonce}' })
  const add = vi.spyOn(tools.masker, 'add')
  await sign('http://example.org')
  expect(add).not.toHaveBeenCalled()
  for (let count = 0; count < 300; count++) await sign('http://example.org', {}, ({ headers }) => headers.Sign)
  expect(add).toHaveBeenCalledTimes(200)
})
