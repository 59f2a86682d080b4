import { readFileSync } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { readEndpoint } from '../builder/from-url'
import { DEMO_TOKEN, handleDemo } from './handle'
import { DEMO_SOURCE } from './source'

const get = (path, token = DEMO_TOKEN, method = 'GET', json = undefined) =>
  handleDemo(
    new Request(new URL(path, 'http://127.0.0.1'), {
      method,
      body: JSON.stringify(json),
      headers: { authorization: `Bearer ${token}` },
    }),
  )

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
    ['shipments', 75, ({ items, links }) => [items, links.next]],
    ['products', 120, (body, headers) => [body, headers.get('link')?.match(/<(.+)>; rel="next"/)[1]]],
  ])('pages through all %s, each once', async (name, count, read) => {
    const ids = await walk(`/demo/${name}`, read)
    expect(ids).toHaveLength(count)
    expect(new Set(ids).size).toBe(count)
  })

  test('writes a 19-digit id as a bare number', async () => {
    expect(await (await get('/demo/orders?limit=1')).text()).toContain('"payment_id":7203948571000000001,')
  })

  test('lists its endpoints without a token, each with a command that works, and guards each one', async () => {
    const { endpoints } = await (await get('/demo', 'wrong')).json()
    expect(endpoints).toHaveLength(20)
    for (const { curl } of endpoints) {
      const { baseUrl, path, method, json, secrets } = readEndpoint(curl)
      expect((await get(baseUrl + path, 'wrong', method, json)).status, curl).toBe(401)
      expect((await get(baseUrl + path, secrets.token, method, json)).ok, curl).toBe(true)
    }
  })

  test('leaves out orders that changed before updated_since', async () => {
    const { data, has_more } = await (await get('/demo/orders?updated_since=2025-06-18T00:00:00Z')).json()
    expect(has_more).toBe(false)
    expect(data.length).toBeGreaterThan(0)
    expect(data.filter(({ updated_at }) => updated_at < '2025-06-18')).toEqual([])
  })

  test('gives a report only once it is ready', async () => {
    const now = vi.spyOn(Date, 'now').mockReturnValue(5000)
    const { id } = await (await get('/demo/reports', DEMO_TOKEN, 'POST')).json()
    expect(await (await get(`/demo/reports/${id}`)).json()).toMatchObject({ status: 'running', download_url: null })
    expect((await get(`/demo/reports/${id}/download`)).status).toBe(409)
    now.mockReturnValue(6000)
    const { download_url } = await (await get(`/demo/reports/${id}`)).json()
    expect((await (await get(download_url)).text()).trim().split('\n')).toHaveLength(121)
    now.mockRestore()
  })

  test.each([
    ['/demo/nothing', 404],
    ['/demo/orders/1/notes', 404],
    ['/demo/orders?updated_since=soon', 400],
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
