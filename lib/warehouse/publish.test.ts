import { expect, test, vi } from 'vitest'
import { answer, numbered } from '../../test/api'
import { sourceOf } from '../../test/engine'
import { useWarehouse } from '../../test/warehouse'
import { runSync } from './run-sync'

const newSource = useWarehouse()
const merge = { key: ['id'], write: 'merge' }
const STAGES = "SELECT relname FROM pg_class WHERE relname LIKE 'stage%'"

test.each([
  [{}, ['2|c|NULL', '2|d|NULL']],
  [{ key: ['id'] }, ['2|d|NULL']],
  [{ key: ['id'], write: 'append' }, ['1|a|x', '2|b|x', '2|c|NULL', '2|d|NULL']],
  [merge, ['1|a|x', '2|d|NULL']],
])('a second run under %j', async (table, rows) => {
  const shop = await newSource(table)
  await shop.run([
    { id: 1, v: 'a', gone: 'x' },
    { id: 2, v: 'b', gone: 'x' },
  ])
  await shop.run([{ id: 2, v: 'c' }], [{ id: 2, v: 'd' }])
  expect(await shop.rows('SELECT * FROM shop.items ORDER BY id, v')).toEqual(rows)
})

test.each([
  ['replace', []],
  ['append', ['1']],
  ['merge', ['1']],
])('empty runs before and after one with rows, under %s', async (write, rows) => {
  const shop = await newSource({ key: ['id'], write })
  for (const page of [[], [], [{ id: 1 }], []]) await shop.run(page)
  expect(await shop.rows()).toEqual(rows)
})

test('a full run rebuilds a merged table', async () => {
  const shop = await newSource(merge)
  await shop.run(numbered(1, 2))
  shop.full = true
  await shop.run(numbered(2, 3))
  expect(await shop.rows()).toEqual(['2', '3'])
})

test('keys are compared as their type, and may widen', async () => {
  const shop = await newSource(merge)
  await shop.run([{ id: 1, v: 'a' }])
  await shop.run([
    { id: '1', v: 'b' },
    { id: '01', v: 'c' },
  ])
  expect(await shop.rows('SELECT * FROM shop.items ORDER BY v')).toEqual(['1|b', '01|c'])
  const times = await newSource(merge)
  await times.run([
    { id: '2024-01-01T12:00:00Z', v: 'a' },
    { id: '2024-01-01T13:00:00+01:00', v: 'b' },
  ])
  expect(await times.rows()).toEqual(['2024-01-01 12:00:00+00|b'])
})

test('the key and the way of writing may change between runs', async () => {
  const shop = await newSource(merge)
  const runAs = (table, ...ids) => {
    shop.tables = [{ name: 'items', ...table }]
    return shop.run(ids.map(([id, part]) => ({ id, part })))
  }
  await runAs(merge, [1, 'a'])
  await runAs({ ...merge, key: ['id', 'part'] }, [1, 'a'], [1, 'b'])
  await expect(runAs(merge, [2, 'a'])).rejects.toThrow(/do not fit the key/)
  await runAs({ write: 'append' }, [1, 'a'], [2, null])
  expect(await shop.rows('SELECT * FROM shop.items ORDER BY 1, 2')).toEqual(['1|a', '1|a', '1|b', '2|NULL'])
})

test('a failure after rows were staged changes nothing, and leaves nothing behind', async () => {
  const shop = await newSource(merge)
  const failing = [numbered(1, 12_000).map(({ id }) => ({ id, added: 1 })), () => answer(403)]
  await expect(shop.run(...failing)).rejects.toThrow(/403/)
  expect(await shop.rows("SELECT to_regclass('shop.items')")).toEqual(['NULL'])
  await shop.run([{ id: 7 }])
  await expect(shop.run(...failing)).rejects.toThrow(/403/)
  await expect(shop.run([{ id: 8 }, { note: 'lost' }])).rejects.toThrow(/Record 2.*"id".*lost/)
  const cancel = new AbortController()
  shop.signal = cancel.signal
  await expect(shop.run([{ id: 9 }], () => cancel.abort())).rejects.toMatchObject({ code: 'cancelled' })
  expect([await shop.rows(), await shop.rows(STAGES)]).toEqual([['7'], []])
})

test('a view that stops the second table from widening is named, and the first stays as it was', async () => {
  const shop = await newSource()
  shop.tables.push({ name: 'copies' })
  await shop.run([{ id: 1 }])
  await shop.sql('CREATE MATERIALIZED VIEW shop.report AS SELECT id FROM shop.copies')
  await expect(shop.run([{ id: 'a', added: 1 }])).rejects.toThrow(`${shop.name}.report`)
  expect(await shop.rows()).toEqual(['1'])
})

test('what a user added to a table outlasts new and wider columns', async () => {
  const shop = await newSource()
  await shop.run([{ id: 1, v: 1, price: 1 }])
  await shop.sql(`CREATE VIEW shop.ids AS SELECT id FROM shop.items; CREATE INDEX by_v ON shop.items (v);
    GRANT SELECT ON shop.items TO public; ALTER TABLE shop.items ADD note text DEFAULT 'mine', ALTER price TYPE numeric(5, 2)`)
  await shop.run([{ id: 2, v: 'x', price: 3, note: 'theirs' }])
  expect(await shop.rows('SELECT note, note_2, price FROM shop.items')).toEqual(['mine|theirs|3.00'])
  const kept = "SELECT id, has_table_privilege('public', 'shop.items', 'select'), to_regclass('shop.by_v') IS NOT NULL"
  expect(await shop.rows(`${kept} FROM shop.ids`)).toEqual(['2|t|t'])
  await expect(shop.run([{ price: 'free' }])).rejects.toMatchObject({ fix: expect.stringContaining('by hand') })
})

test.each(['CREATE TABLE shop.items AS SELECT 5 AS id', 'CREATE VIEW shop.items AS SELECT 5 AS id'])(
  'what took the name of a dropped table is left alone: %s',
  async (create) => {
    const shop = await newSource()
    await shop.run([{ id: 1 }])
    await shop.sql(`DROP TABLE shop.items; ${create}`)
    await expect(shop.run([{ id: 2 }])).rejects.toThrow(`${shop.name}.items already exists`)
    expect([await shop.rows(), shop.api.requests.length]).toEqual([['5'], 1])
  },
)

test('so is a table that appears during the run, or that another sync made', async () => {
  const shop = await newSource()
  const create = () => shop.sql(`CREATE SCHEMA ${shop.name}; CREATE TABLE shop.items AS SELECT 5 AS id`)
  await expect(shop.run(() => create().then(() => ({ data: [{ id: 1 }] })))).rejects.toThrow(/not made by Inlet/)
  await shop.sql('DROP TABLE shop.items')
  await shop.run([{ id: 1 }])
  const file = sourceOf(shop.api.url, { table: 'items' }, { name: shop.name })
  file.source.syncs.other = file.source.syncs.main
  await expect(runSync(shop.pool, file, 'other', { secrets: {} })).rejects.toThrow(/belongs to the sync "main"/)
})

test('a sync runs once at a time, and a run that was taken for dead publishes nothing', async () => {
  const shop = await newSource()
  const meanwhile = async () => {
    await expect(shop.run([{ id: 2 }])).rejects.toMatchObject({ code: 'busy' })
    await shop.sql("UPDATE _inlet.syncs SET heartbeat_at = now() - interval '1 hour'")
    await shop.run([{ id: 3 }])
    return { data: [{ id: 1 }] }
  }
  await expect(shop.run(meanwhile)).rejects.toThrow(/another took over/)
  expect([await shop.rows(), await shop.rows(STAGES)]).toEqual([['3'], []])
})

// The embedded database has one session, so there nothing happens at the same time.
test.runIf(process.env.TEST_DATABASE_URL)(
  'a long reader neither holds up a replace nor, through a new column, other readers',
  async () => {
    const shop = await newSource()
    await shop.run([{ id: 1 }])
    const reader = await shop.pool.connect()
    const read = async () => (await reader.query(`SELECT id::int FROM ${shop.name}.items`)).rows
    await reader.query('BEGIN ISOLATION LEVEL REPEATABLE READ')
    await read()
    await shop.run([{ id: 2 }])
    const adding = shop.run([{ id: 3, added: true }])
    await vi.waitFor(
      async () =>
        expect(
          await shop.rows("SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'shop.items'::regclass"),
        ).toHaveLength(1),
      20_000,
    )
    expect([await shop.rows(), await read()]).toEqual([['2'], [{ id: 1 }]])
    await reader.query('COMMIT')
    reader.release()
    await adding
    expect(await shop.rows()).toEqual(['3|t'])
  },
)
