import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { DEMO_TOKEN, handleDemo } from './handle'
import { DEMO_SOURCE } from './source'

const get = (path, token = DEMO_TOKEN) =>
  handleDemo(new Request(new URL(path, 'http://127.0.0.1'), { headers: { authorization: `Bearer ${token}` } }))

async function walk(first, read) {
  const ids = []
  for (let path = first; path; ) {
    const response = await get(path)
    const [records, next] = read(await response.json(), response.headers)
    ids.push(...records.map(({ id }) => id))
    path = next
  }
  return ids
}

describe('the demo shop', () => {
  test.each([
    ['orders', 1250, (body) => [body.data, body.has_more && `/demo/orders?cursor=${body.next_cursor}`]],
    [
      'customers',
      240,
      ({ customers, meta }) => [customers, meta.page < meta.total_pages && `/demo/customers?page=${meta.page + 1}`],
    ],
    [
      'reviews',
      430,
      ({ results, offset }) => [results, results.length && `/demo/reviews?offset=${offset + results.length}`],
    ],
    ['products', 120, (body, headers) => [body, headers.get('link')?.match(/<(.+)>; rel="next"/)[1]]],
  ])('pages through all %s, each once', async (name, count, read) => {
    const ids = await walk(`/demo/${name}`, read)
    expect(ids).toHaveLength(count)
    expect(new Set(ids).size).toBe(count)
  })

  test('writes a 19-digit id as a bare number', async () => {
    expect(await (await get('/demo/orders?limit=1')).text()).toContain('"payment_id":7203948571000000001,')
  })

  test('lists its endpoints without a token, and guards each one', async () => {
    const { endpoints, auth } = await (await get('/demo', 'wrong')).json()
    expect(endpoints).toHaveLength(4)
    for (const { path } of endpoints) {
      expect((await get(path, 'wrong')).status).toBe(401)
      expect((await get(path, auth.token)).status).toBe(200)
    }
  })

  test.each([
    ['/demo/nothing', 404],
    ['/demo/orders?cursor=made-up', 400],
    ['/demo/customers?page=0', 400],
    ['/demo/reviews?limit=ten', 400],
  ])('refuses %s', async (path, status) => {
    expect((await get(path)).status).toBe(status)
  })

  test('is the same source in the app and in the example', () => {
    expect(DEMO_SOURCE).toBe(readFileSync('examples/demo-shop.yaml', 'utf8'))
  })
})
