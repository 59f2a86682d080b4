import { expect, test } from 'vitest'
import { parseSource } from '../model/parse'
import { reviewSync } from './review'

test('a review names requests, loops, side effects, positions and what becomes of old rows', () => {
  const { source } = parseSource(
    `name: shop
url: "{{ params.base }}"
params: { base: "https://shop.test/v1/" }
syncs:
  s:
    calls:
      - { path: /refresh, method: POST, forEach: { list: [a, b] } }
      - path: /orders
        query: { since: "{{ since }}" }
        paginate: { type: page, param: p, size: 50, sizeParam: n }
        incremental: { field: /at, initial: "2024-01-01" }
        table: { name: orders, key: id }
        calls: [{ path: "/orders/{{ parent.id }}/lines", table: lines }]`,
    's',
  )
  const { fetches, writes } = reviewSync(source, source.syncs.s)
  expect([...fetches, ...writes].map(({ title, sentences }) => `${title}: ${sentences.join(' ')}`)).toEqual([
    expect.stringMatching(/^POST https:..shop.test.v1.refresh: .*may change something.*each of the 2 items/),
    expect.stringMatching(/by number, from 1 to the last, 50 records.*starts from 2024-01-01.*highest \/at/),
    expect.stringContaining('once for each record of GET /orders'),
    'shop.orders: Rows with the same id are updated, and new ones are added. The others stay.',
    'shop.lines: Rows that belong to the orders of this run are replaced. The others stay.',
  ])
})
