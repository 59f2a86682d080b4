import { expect, test } from 'vitest'
import { useWarehouse } from '../../test/warehouse'

const newSource = useWarehouse()
const columnsOf = async (shop, table = 'items') =>
  (await shop.sql(`SELECT * FROM shop.${table} LIMIT 0`)).fields.map(({ name }) => name)

test('a renamed field has one column, in its place, even if it is typed or another field wants the name', async () => {
  const shop = await newSource({
    key: 'n',
    rename: { n: '/id', buyer: '/customer/id', sum: '/total' },
    add: { sum: { path: '/total', type: 'numeric' } },
  })
  await shop.run([{ buyer: 'other', id: 1, customer: { id: 7 }, total: '2.50' }])
  expect(await columnsOf(shop)).toEqual(['sum', 'buyer_2', 'n', 'buyer'])
  expect(await shop.rows()).toEqual(['2.50|other|1|7'])
})

test('a loaded table keeps its values, and its children their rows, when columns and the key are renamed', async () => {
  const table = { name: 'items', write: 'merge', children: { tags: '/tags' } }
  const shop = await newSource({ ...table, key: 'id' })
  await shop.run([
    { id: 1, a: 'a1', b: 'b1', tags: ['x'] },
    { id: 2, a: 'a2', b: 'b2', tags: ['y'] },
  ])
  shop.tables = [{ ...table, key: 'n', rename: { n: '/id', a: '/b', b: '/a' } }]
  const { tables } = await shop.run([{ id: 2, a: 'A2', b: 'B2', c: true, tags: ['z'] }])
  expect(tables[0].schemaChanges).toContain('renamed id to n')
  await shop.run([])
  expect(await columnsOf(shop)).toEqual(['n', 'b', 'a', 'c'])
  expect(await shop.rows('SELECT n, a, b FROM shop.items ORDER BY 1')).toEqual(['1|b1|a1', '2|B2|A2'])
  expect(await shop.rows('SELECT _parent_n, value FROM shop.tags ORDER BY 1')).toEqual(['1|x', '2|z'])
  expect(await columnsOf(shop, 'tags')).not.toContain('_parent_id')
})

test('a declared column is renamed by its former name, through any names between', async () => {
  const shop = await newSource({ write: 'append', columns: { first: '/id' } })
  await shop.run([{ id: 1 }])
  shop.tables = [
    { name: 'items', write: 'append', columns: { third: '/id' }, rename: { second: 'first', third: 'second' } },
  ]
  await shop.run([{ id: 2 }])
  expect([await columnsOf(shop), await shop.rows()]).toEqual([['third'], ['1', '2']])
})

test('a deletion finds its row by a renamed key', async () => {
  const shop = await newSource({ write: 'merge', key: 'n', rename: { n: '/id' }, deleteIf: 'record.gone' })
  await shop.run([{ id: 1 }, { id: 2 }])
  await shop.run([{ id: 1, gone: true }])
  expect(await shop.rows()).toEqual(['2'])
})

test('a name that is taken, or a field without its slash, is refused', async () => {
  const shop = await newSource()
  await shop.run([{ a: 1, b: 2 }])
  shop.tables = [{ name: 'items', rename: { b: '/a' } }]
  await expect(shop.run([{ a: 3 }])).rejects.toThrow('cannot be renamed to b')
  shop.tables = [{ name: 'items', rename: { c: 'a' } }]
  expect(() => shop.run([{ a: 3 }])).toThrow('is not one of')
  expect(await shop.rows()).toEqual(['1|2'])
})
