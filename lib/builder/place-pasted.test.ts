import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { writeSource } from './from-url'
import { endpointOfSample, placePasted } from './place-pasted'

const SOURCE = `name: shop
url: https://api.example.com/v1
auth: { type: bearer, token: "{{ secrets.token }}" }
syncs: {}
`
function place(pasted, source = SOURCE, sync = 'added') {
  const { endpoint, write } = placePasted(source, pasted)
  const text = write(['syncs', sync, 'calls', 0])
  return { ...endpoint, text, source: parse(text), call: parse(text).syncs[sync].calls[0] }
}

test('a path and a URL under the base URL give the same call', () => {
  for (const pasted of ['/orders?a=1', 'https://api.example.com/v1/orders?a=1'])
    expect(place(pasted).call).toEqual({ path: '/orders', query: { a: '1' } })
})

test("a command for the same API keeps the connection's credentials, its own headers and every digit", () => {
  const { call, secrets, text } = place(
    `curl https://api.example.com/v1/search -H 'Authorization: Bearer other' -H 'X-Shop: 7' --json '{"id":7203948571000000001}'`,
  )
  expect(call).toMatchObject({ method: 'POST', path: '/search', headers: { 'X-Shop': '7' } })
  expect(secrets).toEqual({})
  expect(text).toContain('id: 7203948571000000001')
})

test('another API gets a connection, and its secret a name that is free', () => {
  const { source, call, secrets, text } = place(
    `curl https://api.example.com.other.org/x -H 'Authorization: Bearer s3cret'`,
  )
  expect(source.connections[call.connection].auth.token).toBe('{{ secrets.token_2 }}')
  expect(source.auth.token).toBe('{{ secrets.token }}')
  expect(secrets).toEqual({ token_2: 's3cret' })
  expect(text).not.toContain('s3cret')
})

test('a source made from a sample takes its URL from the first request', () => {
  const sampled = writeSource(endpointOfSample('My Stores.xml'))
  const { source, call } = place(`curl https://example.com/all.xml -u ann:pw`, sampled, 'my_stores')
  expect(source).toMatchObject({ url: 'https://example.com', auth: { type: 'basic' } })
  expect(call).toEqual({ path: '/all.xml', table: { name: 'my_stores' } })
})
