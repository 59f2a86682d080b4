import { expect, test } from 'vitest'
import { FoundSecrets } from '../importers/found-secrets'
import { liftLogin, readCall, readEndpoint, writeSource } from './from-url'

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

test('reads a further endpoint as a path or as a URL, without taking the name of a secret in use', () => {
  for (const typed of ['/users?role=a&token=t-1', 'https://example.com/v1/users?role=a&token=t-1']) {
    const found = new FoundSecrets(['token'])
    expect(readCall(typed, 'https://example.com/v1/', found)).toEqual({
      sync: 'users',
      path: '/users',
      query: { role: 'a', token: '{{ secrets.token_2 }}' },
    })
    expect(found.values).toEqual({ token_2: 't-1' })
  }
  expect(readCall('https://example.com/v10/users', 'https://example.com/v1', new FoundSecrets())).toBeUndefined()
})

test('lifts a login off a base URL', () => {
  const found = new FoundSecrets()
  expect(liftLogin('https://example.com/@team', found)).toBeUndefined()
  expect(liftLogin('https://svc:p@ss@example.com/@team', found).url).toBe('https://example.com/@team')
  expect(found.values).toEqual({ username: 'svc', password: 'p@ss' })
})

test.each([
  [
    `curl https://x.test/graphql.json --json '{"query":"query Q($n: Int) { draftOrders(first: $n) { id } }"}'`,
    'draft_orders',
  ],
  [`curl https://x.test/graphql --json '{"query":"{ orders(first: 5) { id } }"}'`, 'orders'],
  [`curl https://x.test/search --json '{"query":"shoes"}'`, 'search'],
  ['https://x.test/v1.0/users/delta', 'users'],
])('names the sync after what %s asks for', (pasted, sync) => {
  expect(readEndpoint(pasted).sync).toBe(sync)
})
