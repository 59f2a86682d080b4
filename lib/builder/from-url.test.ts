import { expect, test } from 'vitest'
import { readEndpoint, writeSource } from './from-url'

test.each([
  [
    'https://api.github.com/repos/a/b/issues?state=all',
    'github',
    'https://api.github.com',
    '/repos/a/b/issues',
    'issues',
  ],
  ['  api.stripe.com/v1/charges\n', 'stripe', 'https://api.stripe.com/v1', '/charges', 'charges'],
  [
    'https://my-shop.co.uk/api/v2/line-items.json',
    'my_shop',
    'https://my-shop.co.uk/api/v2',
    '/line-items.json',
    'line_items',
  ],
  ['localhost:3000/users/42', 'local', 'http://localhost:3000', '/users/42', 'users'],
  ['HTTPS://Example.com', 'example', 'https://example.com', '/', 'records'],
])('reads %s', (address, name, baseUrl, path, sync) => {
  expect(readEndpoint(address)).toMatchObject({ name, baseUrl, path, sync })
})

test('keeps every query value', () => {
  expect(readEndpoint('https://example.com/a?q=a%20b&tag=1&tag=2&sort_key=id').query).toEqual({
    q: 'a b',
    tag: ['1', '2'],
    sort_key: 'id',
  })
})

test.each([
  ['https://svc-user:p%40ss+w&rd%@example.com/a', { username: 'svc-user', password: 'p@ss+w&rd%' }, 'basic'],
  ['https://sk_test_1:@example.com/a', { username: 'sk_test_1' }, 'basic'],
  ['https://example.com/a?apiKey=k-123&access_token=t-456', { apikey: 'k-123', access_token: 't-456' }, 'apiKey'],
])('takes the credentials out of %s', (address, secrets, type) => {
  const endpoint = readEndpoint(address)
  expect(endpoint.secrets).toEqual(secrets)
  expect(endpoint.auth.type).toBe(type)
  for (const [name, value] of Object.entries(secrets)) {
    expect(writeSource(endpoint)).toContain(`{{ secrets.${name} }}`)
    expect(writeSource(endpoint)).not.toContain(value)
  }
})

test.each(['', 'orders', 'not a url', 'ftp://example.com/a', 'https://'])('refuses "%s"', (address) => {
  expect(() => readEndpoint(address)).toThrow('not an HTTP address')
})
