import { describe, expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { checkSource } from '../model/parse'
import { badgesOf } from './badges'
import { editCall } from './call-edits'
import { matchOf } from './matches'
import { parseResponse } from './parse/response'
import { parseXmlResponse } from './parse/xml'
import { pickEdits, rolesOf } from './roles'
import { childRows, rootRow } from './tree'

const BODY = {
  next_page_token: 'abc',
  more: true,
  meta: { total: 9, total_pages: 3, next: '/orders?p=2' },
  data: [
    {
      id: 1,
      customerId: 7,
      updatedAt: 1735689600,
      'notes-url': '/orders/1/notes',
      owner: { name: 'x' },
      items: [{ sku: 'a' }],
    },
  ],
}
const XML = '<shop><total>2</total><store id="1"><city code="PT">Lisbon</city></store><store id="2"/></shop>'
const all = (row) => [row, ...childRows(row).flatMap(all)]
const ROWS = [
  { origin: 'json', value: BODY },
  { origin: 'headers', value: { link: '</p2>; rel="next"', 'x-next-cursor': 'abc' } },
  parseXmlResponse({ text: XML }).root,
].flatMap((root) => all(rootRow(root)))
const row = (pointer) => ROWS.find((row) => row.pointer === pointer)
const CALL = { path: '/orders', records: '/data', table: 'orders' }

function applied(edits, call) {
  const source = stringify({ name: 'shop', url: 'http://127.0.0.1', syncs: { orders: { calls: [call] } } })
  const text = editCall(source, ['syncs', 'orders', 'calls', 0], edits)
  expect(checkSource(text, 'shop.yaml').problems).toEqual([])
  return parse(text).syncs.orders.calls[0]
}
const use = (pointer, id, call = CALL) =>
  applied(rolesOf(row(pointer), call).find((role) => role.id === id).edits, call)

describe('the first role of a node', () => {
  test.each([
    ['/next_page_token', 'cursor', { paginate: { type: 'cursor', from: '/next_page_token', param: 'page_token' } }],
    ['/meta/next', 'next page', { paginate: { type: 'next-url', from: '/meta/next' } }],
    ['/meta/total', 'record count', { paginate: { type: 'offset', param: 'offset', total: '/meta/total' } }],
    ['/meta/total_pages', 'last page', { paginate: { type: 'page', param: 'page', totalPages: '/meta/total_pages' } }],
    ['/more', 'has more', { paginate: { type: 'page', hasMore: '/more' } }],
    ['link', 'next page', { paginate: { type: 'link-header' } }],
    ['x-next-cursor', 'cursor', { paginate: { from: { header: 'x-next-cursor' }, param: 'cursor' } }],
    ['/data/0/id', 'key', { table: { name: 'orders', key: ['id'] } }],
    ['/data/0/updatedAt', 'incremental', { incremental: { field: '/updatedAt', format: 'epoch' } }],
    ['/data/0/items', 'table order_items', { table: { children: { order_items: '/items' } } }],
    ['/data/0/customerId', 'child call', { calls: [{ path: '/customers/{{ parent.customerId }}' }] }],
    [
      '/data/0/notes-url',
      'child call',
      { calls: [{ path: '{{ parent.`notes-url` }}', table: { name: 'order_notes' } }] },
    ],
  ])('%s earns the badge "%s"', (pointer, badge, expected) => {
    const [first] = rolesOf(row(pointer), CALL)
    const call = applied(first.edits, CALL)
    expect(call).toMatchObject(expected)
    expect(badgesOf(row(pointer), call)).toEqual([badge])
  })
})

test('every role of every node leaves a valid source', () => {
  const keyed = { ...CALL, table: { name: 'orders', key: ['id'] } }
  for (const call of [CALL, keyed, { path: '/orders', table: 'orders' }])
    for (const node of ROWS.filter(({ origin }) => origin !== 'xml'))
      for (const { edits } of rolesOf(node, call)) applied(edits, call)
})

test('a cursor takes the place of the one that was pasted, and keeps the has-more flag', () => {
  const call = { ...CALL, query: { after: 'x', q: 'y' }, paginate: { type: 'page', param: 'p', hasMore: '/more' } }
  const { query, paginate } = use('/next_page_token', 'cursor', call)
  expect(query).toEqual({ q: 'y' })
  expect(paginate).toEqual({ type: 'cursor', from: '/next_page_token', param: 'after', hasMore: '/more' })
  expect(use('/data/0/id', 'cursor').paginate.from).toEqual({ lastRecord: '/id' })
})

test('a child call gives its parent a key, and a field chooses the records around it', () => {
  expect(use('/data/0/id', 'child', { path: '/orders', table: 'orders' })).toEqual({
    path: '/orders',
    records: '/data',
    table: { name: 'orders', key: ['id'] },
    calls: [{ path: '/orders/{{ parent.id }}', table: { name: 'order_details' } }],
  })
})

test.each([
  ['/shops/{{ params.shop }}/orders.json', '/shops/{{ params.shop }}/orders/{{ parent.id }}'],
  ['/v2/customers/{{ parent.id }}/orders?all=1', '/v2/orders/{{ parent.id }}'],
])('a child of %s asks for %s', (path, expected) => {
  const { edits } = rolesOf(row('/data/0/id'), { ...CALL, path }).find(({ id }) => id === 'child')
  expect(edits.at(-1).value.path).toBe(expected)
})

test('the first chosen column keeps the key, and a value in a list is added beside the others', () => {
  const call = { ...CALL, table: { name: 'orders', key: ['id'] } }
  expect(use('/data/0/owner/name', 'column', call).table.columns).toEqual({ id: '/id', owner_name: '/owner/name' })
  expect(use('/data/0/items/0/sku', 'column', call).table.add).toEqual({ items_0_sku: '/items/0/sku' })
})

test('a pick is relative to the record only where the setting is', () => {
  const picked = (setting, pointer, call = CALL) => pickEdits(setting, row(pointer), call)?.at(-1).value
  expect(picked(['incremental', 'field'], '/data/0/updatedAt', { records: '$.data[*]' })).toBe('/updatedAt')
  expect(picked(['incremental', 'field'], '/meta/total')).toBeUndefined()
  expect(picked(['extract', 'first'], '/data/0/id')).toBe('/data/0/id')
  expect(picked(['table', 'drop', 0], '/data/0/items/0/sku')).toBe('/items/*/sku')
  expect(picked(['table', 'columns', 'c'], '/shop/store/city/@code', { records: '/shop/store' })).toBe('city/@code')
})

test('XML nodes get XPath, and the columns that the engine gives them', () => {
  const call = use('/shop/store/city/@code', 'key', { path: '/', table: 'stores' })
  expect(call).toMatchObject({ records: '/shop/store', table: { key: ['city_code'] } })
  expect(badgesOf(row('/shop/store'), call)).toEqual(['records'])
})

test('a path says what it matches', async () => {
  const { readable: json } = await parseResponse({ format: 'json', text: JSON.stringify(BODY) })
  const { readable: xml } = parseXmlResponse({ text: XML })
  expect(matchOf(json, 'records', '/data').text).toBe('Matches 1 record')
  expect(matchOf(json, 'response', '$.meta.total').text).toBe('Matches 9')
  expect(matchOf(json, 'record', '/owner/name', '/data').text).toBe('First value: x')
  expect(matchOf(json, 'record', '/meta', '/data').found).toBe(false)
  expect(matchOf(json, 'response', '$.a[')).toBeUndefined()
  expect(matchOf(xml, 'records', '//store').text).toBe('Matches 2 records')
  expect(matchOf(xml, 'record', 'city/@code', '/shop/store').text).toBe('First value: PT')
})
