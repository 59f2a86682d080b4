import { setTimeout as sleep } from 'node:timers/promises'
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { Answer, answer, numbered, serve } from '../../../test/api'
import { runInMemory, sourceOf } from '../../../test/engine'
import { failureOf, load } from '../../../test/load'

const BODY = JSON.stringify(numbered(1, 5000))

describe('a body', () => {
  test.each([
    ['gzip', gzipSync],
    ['X-Gzip', gzipSync],
    ['br', brotliCompressSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['gzip, br', (text) => brotliCompressSync(gzipSync(text))],
  ])('in %s is unpacked, and refused if cut off', async (encoding, pack) => {
    const bytes = pack(BODY)
    const api = await serve(({ number }) =>
      answer(200, number === 1 ? bytes : bytes.subarray(0, -9), { 'content-encoding': encoding }),
    )
    expect((await load(api.url)).ids).toHaveLength(5000)
    expect(await failureOf(load(api.url, { retries: 0 }))).toMatch(/cut off or damaged/)
  })

  test.each(['gzip', 'br'])('may be empty though marked as %s', async (encoding) => {
    const api = await serve(() => answer(204, '', { 'content-encoding': encoding }))
    expect(await runInMemory(sourceOf(api.url, { path: '/ping' }))).toMatchObject({ requests: 1 })
  })

  test.each([
    ['short of its length', { 'content-length': 100 }, '[{"id":1}]'],
    ['before its last chunk', {}, '[{"id":1}]'],
    ['inside gzip', { 'content-encoding': 'gzip' }, gzipSync(BODY).subarray(0, 500)],
  ])('that breaks off %s is fetched again, even if it parses', async (_, headers, start) => {
    const broken = new Answer((response) => response.writeHead(200, headers).write(start, () => response.destroy()))
    const api = await serve(({ number }) => (number === 1 ? broken : numbered(1, 2)))
    expect(await load(api.url)).toMatchObject({ ids: [1, 2], retries: 1 })
  })
})

describe('the time-out', () => {
  test.each([
    ['says nothing', () => {}],
    ['stops after its headers', (response) => response.writeHead(200).write('[')],
  ])('ends a request whose server %s', async (_, send) => {
    const api = await serve(() => new Answer(send))
    expect(await failureOf(load(api.url, { timeout: '100ms', retries: 0 }))).toMatch(/timed out after 100 ?ms/)
  })

  test('spares a download that keeps coming', async () => {
    const slowly = async (response) => {
      for (const part of BODY.match(/.{1,2000}/g) ?? []) await sleep(40, response.write(part))
      response.end()
    }
    const api = await serve(() => new Answer(slowly))
    expect((await load(api.url, { timeout: '900ms', retries: 0 })).ids).toHaveLength(5000)
  })
})

describe('a redirect', () => {
  const secrets = { token: 'tok/en+1234', key: 'key-5678' }
  const credentials = {
    auth: { type: 'bearer', token: '{{ secrets.token }}' },
    headers: { 'X-Tenant': 'acme' },
    query: { key: '{{ secrets.key }}' },
  }

  test.each([
    [301, 'GET', ''],
    [302, 'GET', ''],
    [303, 'GET', ''],
    [307, 'POST', '{"q":1}'],
    [308, 'POST', '{"q":1}'],
  ])('by %i turns a POST into a %s, and keeps the credentials on the origin', async (status, method, body) => {
    const api = await serve(({ path }) => (path === '/items' ? answer(status, '', { location: 'moved' }) : []))
    await load(api.url, credentials, { json: { q: 1 } }, { secrets })
    const headers = { authorization: `Bearer ${secrets.token}`, 'x-tenant': 'acme' }
    expect(api.requests[1]).toMatchObject({ path: '/moved', method, body, headers, query: { key: secrets.key } })
  })

  test('to another origin carries no credentials, written or echoed', async () => {
    const other = await serve(() => [{ id: 1 }])
    const location = `${other.url}/file?sig=a%2Fb&key=${secrets.key}&t=${encodeURIComponent(secrets.token)}&b=${btoa(secrets.key)}`
    const api = await serve(() => answer(302, '', { location }))
    await load(api.url, credentials, { headers: { 'X-Key': '{{ secrets.key }}', Cookie: 'a=b' } }, { secrets })
    expect(other.requests[0]?.url).toBe('/file?sig=a%2Fb')
    expect(Object.keys(other.requests[0]?.headers ?? {}).sort()).toEqual([
      'accept',
      'accept-encoding',
      'connection',
      'host',
      'user-agent',
    ])
  })

  test.each([
    ['path', `/${secrets.key}`, {}],
    ['body', '/', { json: { key: '{{ secrets.key }}' } }],
  ])('to another origin is refused if a secret is in the %s', async (_, path, call) => {
    const other = await serve(() => [])
    const api = await serve(() => answer(307, '', { location: other.url + path }))
    expect(await failureOf(load(api.url, credentials, call, { secrets }))).toMatch(/would send a secret/)
    expect(other.requests).toEqual([])
  })

  test.each([
    ['/items', /redirected more than 10 times/],
    ['ftp://files.example.test/', /not a web address/],
  ])('to %s fails', async (location, expected) => {
    const api = await serve(() => answer(302, '', { location }))
    expect(await failureOf(load(api.url))).toMatch(expected)
  })
})
