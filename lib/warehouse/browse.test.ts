import { expect, test } from 'vitest'
import { useWarehouse } from '../../test/warehouse'
import { listTables, readTable } from './browse'

const newSource = useWarehouse()
const RECORDS = [10, 9, 2, 1, 30].map((id) => ({ id, size: id === 2 ? null : id % 3, name: `Item ${id}%` }))

async function browser(table) {
  const shop = await newSource(table)
  await shop.run(RECORDS)
  const read = (view = {}) => readTable(shop.pool, shop.name, 'items', { offset: 0, limit: 2, ...view })
  return { shop, read, ids: async (view) => (await read(view)).rows.map(([id]) => Number(id)) }
}

test('pages follow the key forwards and backwards, in either direction', async () => {
  const { read, ids } = await browser({ key: ['id'] })
  const second = await read({ after: (await read()).lastKey })
  expect(second).toMatchObject({ firstKey: ['9'], lastKey: ['10'], hasMore: true })
  expect(await ids({ before: second.firstKey })).toEqual([1, 2])
  expect(await read({ after: second.lastKey })).toMatchObject({ firstKey: ['30'], hasMore: false })
  const sort = { column: 'id', descending: true }
  expect(await ids({ sort, after: ['10'] })).toEqual([9, 2])
  expect(await ids({ sort, before: ['2'] })).toEqual([10, 9])
})

test.each([[['id']], [undefined]])('a sort pages through every row once, with nulls last (key %j)', async (key) => {
  const { ids } = await browser({ key })
  const pages = await Promise.all(
    [0, 2, 4].map((offset) => ids({ offset, sort: { column: 'size', descending: true } })),
  )
  expect(pages.map((page) => page.toSorted())).toEqual([[1, 10], [30, 9], [2]])
})

test("filters compare by the column's type, and one that does not suit it is explained", async () => {
  const { read, ids } = await browser({ key: ['id'] })
  const where = (column, operator, value = '') => ({ filters: [{ column, operator, value }], limit: 9 })
  expect(await ids(where('id', 'above', '9'))).toEqual([10, 30])
  expect(await ids(where('size', 'not', '0'))).toEqual([1, 2, 10])
  expect(await ids(where('size', 'null'))).toEqual([2])
  expect(await ids(where('name', 'contains', 'ITEM 1%'))).toEqual([1])
  expect((await read({ ...where('id', 'from', '2'), limit: 1, after: ['9'] })).matches).toBe(4)
  expect((await read(where('id', 'is', "1' or true"))).problem.message).toContain('invalid input syntax')
  expect((await read(where('no"ne', 'null'))).problem.message).toContain('does not exist')
})

test('a small table is counted, and a large one estimated', async () => {
  const { shop } = await browser({})
  expect(await listTables(shop.pool, shop.name)).toMatchObject([{ rows: 5, estimated: false }])
  await shop.sql("INSERT INTO shop.items SELECT n, 1, repeat('x', 900) FROM generate_series(1, 30000) n")
  const [{ rows, estimated }] = await listTables(shop.pool, shop.name)
  expect([estimated, Math.abs(rows - 30_000) <= 3000]).toEqual([true, true])
})
