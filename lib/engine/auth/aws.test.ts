import { createHash, createHmac } from 'node:crypto'
import { expect, onTestFinished, test, vi } from 'vitest'
import { answer, serve } from '../../../test/api'
import { curl, curlHas, failureOf, ITEMS, load, openAuth } from '../../../test/auth'

// The example key of AWS's Signature Version 4 test suite.
const AUTH = {
  type: 'awsSigV4',
  accessKeyId: 'AKIDEXAMPLE',
  secretAccessKey: 'wJalrXUtnFEMI/K7MDENG+bPxRfiCYEXAMPLEKEY',
  region: 'us-east-1',
  service: 'service',
}

function setClock(time) {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(time), shouldAdvanceTime: true })
  onTestFinished(() => vi.useRealTimers())
}

test.each([
  ['GET', '/', '5fa00fa31553b73ebf1942676e86291e8372ff2a2260956d9b8aae1d763fbf31'],
  ['GET', '/?Param2=value2&Param1=value1', 'b97d918cfa904a5beff61c982a1b6f458b799221646efd99d3219ec94cdf2500'],
  ['POST', '/', '5da7c1a2acd57cee7505fc6676e4e544621c30862966e37dddb68e92efbe5d6b'],
])("signs %s %s as AWS's test suite does", async (method, target, signature) => {
  const { sign } = await openAuth(AUTH)
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2015-08-30T12:36:00Z') })
  onTestFinished(() => vi.useRealTimers())
  expect((await sign(`https://example.amazonaws.com${target}`, { method })).headers.Authorization).toBe(
    `AWS4-HMAC-SHA256 Credential=AKIDEXAMPLE/20150830/us-east-1/service/aws4_request, SignedHeaders=host;x-amz-date, Signature=${signature}`,
  )
})

const sha256 = (text) => createHash('sha256').update(text).digest('hex')
const percent = (text) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${Buffer.from(mark).toString('hex').toUpperCase()}`)

function serveAws(handler = () => [{ id: 1 }]) {
  return serve((request) => {
    const { method, url, headers, body } = request
    const [, scope, names, signature] = /EXAMPLE\/(\S+), SignedHeaders=(\S+), Signature=(\w+)/.exec(
      headers.authorization,
    )
    const [path, query] = url.split('?')
    const segments = (scope.includes('/s3/') ? decodeURIComponent(path) : path).split('/').map(percent)
    const pairs = [...new URLSearchParams(query)].map((pair) => pair.map(percent).join('=')).sort()
    const lines = names.split(';').map((name) => `${name}:${headers[name]}\n`)
    const canonical = [method, segments.join('/'), pairs.join('&'), lines.join(''), names, sha256(body)].join('\n')
    const text = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(canonical)].join('\n')
    const expected = [...scope.split('/'), text].reduce(
      (key, part) => createHmac('sha256', key).update(part).digest(),
      `AWS4${AUTH.secretAccessKey}`,
    )
    const leftOut = Object.keys(headers).some((name) => name.startsWith('x-amz-') && !names.includes(name))
    if (leftOut || expected.toString('hex') !== signature) return answer(403, { canonical, signature })
    return handler(request)
  })
}

test.skipIf(!curlHas('--aws-sigv4', 'aws'))('the server here agrees with curl', async () => {
  const { url } = await serveAws()
  const as = (secret) =>
    curl('--aws-sigv4', 'aws:amz:us-east-1:service', '-u', `AKIDEXAMPLE:${secret}`, '-d', 'x=1', `${url}/items?a=1&b=2`)
  expect(await as(AUTH.secretAccessKey)).toBe(200)
  expect(await as('wrong')).toBe(403)
})

test.each(['execute-api', 's3'])('%s accepts an awkward target, a body and a session token', async (service) => {
  const api = await serveAws()
  const call = {
    ...ITEMS,
    path: '/a b/[é]/x%2Fy?f[x]=1%2F2+3',
    query: { z: "(it's)*" },
    headers: { 'X-Amz-Target': 'List', 'X-Name': 'é' },
    json: { name: 'é' },
  }
  expect(await load(api.url, { ...AUTH, service, sessionToken: 'session/token=' }, call)).toEqual([1])
  expect(api.requests[0].headers['x-amz-security-token']).toBe('session/token=')
  expect(api.requests[0].query).toEqual({ 'f[x]': '1/2 3', z: "(it's)*" })
})

test('a wrong secret is refused, and the error shows neither the session token nor the signature', async () => {
  const api = await serveAws()
  const failure = await failureOf(load(api.url, { ...AUTH, secretAccessKey: 'wrong', sessionToken: 'zz9-token' }))
  expect(failure).toMatch(/refused the credentials.*x-amz-security-token:•/s)
  expect(failure).not.toContain(api.requests[0].headers.authorization.slice(-64, -50))
})

test('a retry is signed afresh', async () => {
  setClock('2030-01-01T00:00:00Z')
  const api = await serveAws(({ number }) => {
    if (number > 1) return [{ id: 1 }]
    vi.setSystemTime('2030-01-02T00:00:00Z')
    return answer(503)
  })
  expect(await load(api.url, AUTH)).toEqual([1])
  expect(api.requests.map(({ headers }) => headers['x-amz-date'].slice(0, 8))).toEqual(['20300101', '20300102'])
})
