import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { liftCredentials } from './lift-credentials'

const lift = (settings, taken = []) => {
  const { text, secrets } = liftCredentials(`name: a\nurl: https://a.test\n${settings}\n`, taken)
  return { source: parse(text), secrets }
}

test('a header keeps its scheme, and a name in use is not taken again', () => {
  const { source, secrets } = lift('headers: { Authorization: Bearer abc }', ['authorization'])
  expect(source.headers.Authorization).toBe('Bearer {{ secrets.authorization_2 }}')
  expect(secrets).toEqual({ authorization_2: 'abc' })
})

test('credentials are found in named connections, proxies, TLS keys and login calls', () => {
  const { source, secrets } = lift(`proxy: http://me:p%40ss@proxy.test:3128
tls: { key: PEM }
connections:
  billing:
    url: https://b.test
    auth: { type: apiKey, name: k, value: one }
auth: { type: login, calls: [ { json: { user: me, password: two } } ] }`)
  expect(source.proxy.url).toBe('http://proxy.test:3128')
  expect(secrets).toEqual({
    username: 'me',
    password: 'p@ss',
    tls_key: 'PEM',
    billing_api_key: 'one',
    password_2: 'two',
  })
})

test('a text with no credential is left to the letter', () => {
  const text = `name:   a
url: https://a.test
auth: {type: hmac, secret: "{{ secrets.s }}", message: "{body}", query: {signature: "{signature}"}}
headers: {Idempotency-Key: one}
query: {pageToken: two, sort_key: name}
`
  expect(liftCredentials(text, [])).toEqual({ text, secrets: {} })
})

test('credentials are found inside a URL and a path', () => {
  const { source, secrets } = lift(`connections: { b: { url: "https://me:one@b.test/v1" } }
test: { path: "/me?api_key=t%2Bo&page=1" }`)
  expect(source.connections.b).toMatchObject({ url: 'https://b.test/v1', auth: { password: '{{ secrets.password }}' } })
  expect(source.test.path).toBe('/me?api_key={{ secrets.api_key }}&page=1')
  expect(secrets).toEqual({ username: 'me', password: 'one', api_key: 't+o' })
})
