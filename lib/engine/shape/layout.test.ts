import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SEEDED } from '../../../test/json-text'
import { parseJson } from '../../json/parse'
import { table } from '../../model/schema/table'
import { columnNameOf } from './column-name'
import { Layout } from './layout'

function shaped(records, settings = {}, known = []) {
  const layout = new Layout(table.parse({ name: 'items', ...settings }), 'shop.items', known)
  const rows = layout.shape(records)
  layout.finish()
  const { columns } = layout
  return { columns, rows: rows.map((row) => Object.fromEntries(columns.map(({ name }, i) => [name, row[i] ?? null]))) }
}

test.each([
  ['HTTPStatus', 'http_status'],
  ['userIDs', 'user_ids'],
  ['line2Text', 'line2_text'],
  ['First Name ', 'first_name'],
  ['@odata.etag', 'odata_etag'],
  ['Account__c', 'account_c'],
  ['_id', '_id'],
  ['_extra', 'extra'],
  ['+1', 'plus_1'],
  ['-1', 'minus_1'],
  ['датаЗаказа', 'дата_заказа'],
  ['नाम', 'नाम'],
  ['cafe\u0301', 'café'],
  ['%', 'field'],
])('the field %s is the column %s', (field, name) => expect(columnNameOf([field])).toBe(name))

test.each([
  ['1, 9223372036854775807, -9223372036854775808', 'bigint'],
  ['1, 9223372036854775808', 'numeric'],
  ['1, 1.0', 'numeric'],
  ['null, true', 'boolean'],
  ['"1", "2"', 'text'],
  ['1, true', 'text'],
  ['"2024-02-29"', 'date'],
  ['"2024-02-29", ""', 'text'],
  ['"0000-00-00"', 'text'],
  ['"2024-02-29", "2024-02-29 10:00"', 'timestamp'],
  ['"2024-02-29T10:00:00.123+0530", "2024-02-29T10:00:00.123456000Z"', 'timestamptz'],
  ['"2024-02-29T10:00:00Z", "2024-02-29T10:00:00"', 'text'],
  ['"2024-02-29T10:00:00.1234567Z"', 'text'],
  ['"a", []', 'jsonb'],
  ['null', null],
])('%s make a column of %s, in either order', (values, type) => {
  const records = parseJson(`[${values}]`).map((value) => ({ value }))
  for (const order of [records, records.toReversed()]) expect(shaped(order).columns[0].type).toBe(type)
})

test('a field may be an object, a value or null by turns', () => {
  expect(shaped([{ a: null, b: null }, { a: { x: 1 }, b: { x: 2 } }, { a: 'id' }]).rows).toEqual([
    { a: null, a_x: null, b_x: null },
    { a: null, a_x: 1, b_x: 2 },
    { a: 'id', a_x: null, b_x: null },
  ])
})

test('bare values are rows of one column', () => {
  expect(shaped(['a', null, ['b']]).rows).toEqual([{ value: 'a' }, { value: ['b'] }])
})

test('the field that is spelled like a column gets it', () => {
  expect(shaped([{ ID: 1, id: 2, ctid: 3 }]).rows).toEqual([{ id_2: 1, id: 2, ctid_2: 3 }])
})

test('a long name ends in a suffix that does not depend on its neighbours', () => {
  const [a, b] = ['a', 'b'].map((end) => '名'.repeat(30) + end)
  const alone = shaped([{ [b]: 1 }]).columns[0].name
  expect(alone).toMatch(/^名+_\w{6}$/)
  expect(shaped([{ [a]: 1, [b]: 1 }]).columns[1].name).toBe(alone)
})

test('fields past maxColumns go into _extra, but never the key', () => {
  expect(shaped([{ a: 1, b: { c: 2, d: [3] }, id: 4 }], { maxColumns: 1, key: ['id'] }).rows).toEqual([
    { a: 1, id: 4, _extra: { b: { c: 2, d: [3] } } },
  ])
})

test('a key names a column or its field, and every record needs it', () => {
  const records = [{ orderId: 0, shop: { id: '' } }]
  expect(shaped(records, { key: ['orderId', 'shop_id'] }).rows).toHaveLength(1)
  expect(() => shaped([...records, { orderId: null }], { key: ['order_id'] })).toThrow(/Record 2 of shop.items/)
})

test('any fields get distinct legal columns, and keep them in a later run', () => {
  const key = fc.string({ unit: fc.constantFrom(...'aA_ /~é名1', 'xmin', 'x'.repeat(31)), maxLength: 4 })
  fc.assert(
    fc.property(fc.uniqueArray(key), (keys) => {
      const entries = keys.map((name, n) => [name, n % 3 === 0 ? { a: n } : n])
      const first = shaped([Object.fromEntries(entries)])
      expect(Object.values(first.rows[0]).toSorted((a, b) => a - b)).toEqual(keys.map((_, n) => n))
      for (const { name } of first.columns) expect(Buffer.byteLength(name) <= 63 && name !== 'xmin').toBe(true)
      expect(shaped([Object.fromEntries(entries.toReversed())], {}, first.columns)).toEqual(first)
    }),
    SEEDED,
  )
})

test('a very long field of capitals is named', () => expect(columnNameOf(['A'.repeat(500_000)])).toHaveLength(500_000))
