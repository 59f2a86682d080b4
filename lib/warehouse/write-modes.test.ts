import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { answer } from '../../test/api'
import { BY_CURSOR, day, pageOf, useSyncs } from '../../test/syncs'

const newSync = useSyncs()

const value = fc.option(fc.integer({ min: 0, max: 2 }))
const record = fc.record(
  {
    id: fc.integer({ min: 1, max: 4 }),
    at: fc.integer({ min: 1, max: 6 }),
    a: value,
    b: value,
    gone: fc.constantFrom(false, false, false, true),
    lines: fc.array(fc.integer({ min: 0, max: 9 }), { maxLength: 2 }),
  },
  { requiredKeys: ['id', 'at', 'gone'] },
)

/** What the rules say that a table holds after one more run: each version of a record, with its array and its child call's row. */
function applyRun(table, records, write, isIncremental) {
  const rowOf = ({ id, at, a = null, b = null, lines = [], serial }) => ({
    id,
    at,
    a,
    b,
    lines,
    serial,
    isCurrent: true,
  })
  if (write === 'append') return [...table, ...records.map(rowOf)]
  const next = write === 'replace' ? [] : table.map((row) => ({ ...row }))
  for (const id of new Set(records.map((each) => each.id))) {
    const old = next.find((row) => row.id === id && row.isCurrent)
    const own = records
      .filter((each) => each.id === id && (!isIncremental || !old || each.gone || each.at >= old.at))
      .sort((one, other) => (isIncremental ? one.at - other.at : 0))
    if (own.length === 0) continue
    let row = old
    for (const each of own)
      row = each.gone && write !== 'replace' ? undefined : rowOf(write === 'patch' ? { ...row, ...each } : each)
    if (write === 'history' && old && row && ['at', 'a', 'b'].every((name) => old[name] === row[name])) {
      Object.assign(old, row)
      continue
    }
    if (old && write === 'history') old.isCurrent = false
    else if (old) next.splice(next.indexOf(old), 1)
    if (row) next.push(row)
  }
  return next
}

test.each([
  ['replace', false],
  ['append', false],
  ['merge', false],
  ['merge', true],
  ['patch', false],
  ['patch', true],
  ['history', false],
  ['history', true],
])('any runs under %s (incremental: %s) leave what a model does', async (write, isIncremental) => {
  const runs = fc.array(fc.array(record, { minLength: 1, maxLength: 7 }), { minLength: 4, maxLength: 4 })
  const property = fc.asyncProperty(runs, async (batches) => {
    let records = []
    const table = {
      name: 'items',
      key: ['id'],
      write,
      drop: ['/serial'],
      add: { a: { path: '/a', type: 'bigint' }, b: { path: '/b', type: 'bigint' } },
      children: { lines: '/lines' },
      deleteIf: ['replace', 'append'].includes(write) ? undefined : 'record.gone',
    }
    const calls = isIncremental ? [{ path: '/notes', query: { of: '{{ parent.serial }}' }, table: 'notes' }] : undefined
    const incremental = isIncremental ? { field: '/at' } : undefined
    const sync = await newSync({ ...BY_CURSOR, incremental, table, calls }, (request) =>
      request.query.of ? [{ serial: Number(request.query.of) }] : pageOf(records, request, 3),
    )
    const shown = async (name, columns) => {
      const select = columns.map((column) => `to_jsonb(t) ->> '${column}'`).join()
      return (await sync.rows(`SELECT ${select} FROM shop.${name} t`))
        .map((row) => row.replace(/\d{4}-.*/, 'ended'))
        .sort()
    }
    let model = []
    for (const [run, batch] of batches.entries()) {
      records = batch.map((each, index) => ({
        ...each,
        gone: each.gone && table.deleteIf !== undefined,
        serial: run * 10 + index,
      }))
      await sync.run()
      model = applyRun(model, records, write, isIncremental)
      const current = model.filter(({ isCurrent }) => isCurrent)
      expect(await shown('items', ['id', 'at', 'a', 'b', '_valid_to'])).toEqual(
        model
          .map(
            ({ id, at, a, b, isCurrent }) =>
              `${id}|${at}|${a ?? 'NULL'}|${b ?? 'NULL'}|${isCurrent ? 'NULL' : 'ended'}`,
          )
          .sort(),
      )
      expect(await shown('lines', ['_parent_id', '_index', 'value'])).toEqual(
        current.flatMap(({ id, lines }) => lines.map((line, index) => `${id}|${index}|${line}`)).sort(),
      )
      if (calls)
        expect(await shown('notes', ['_parent_id', 'serial'])).toEqual(
          current.map(({ id, serial }) => `${id}|${serial}`).sort(),
        )
    }
  })
  await fc.assert(property, { seed: 6, numRuns: Number(process.env.MODEL_RUNS ?? 4), endOnFailure: true })
})

test.each(['replace', 'merge', 'patch', 'history'])('%s does not rewrite a row that has not changed', async (write) => {
  let data = [1, 2].map((id) => ({ id, v: 'old', tags: ['a'] }))
  const sync = await newSync({ table: { name: 'items', key: ['id'], write } }, () => data)
  const versions = () => sync.rows('SELECT xmin::text FROM shop.items ORDER BY id, v')
  await sync.run()
  const before = await versions()
  data = [data[0], { id: 2, v: 'new' }]
  await sync.run()
  const after = await versions()
  expect([after[0] === before[0], after[1] === before[1]]).toEqual([true, false])
})

test('history ends an absent record only with --full, and starts again when it returns', async () => {
  let data = [{ id: 1 }, { id: 2 }]
  const sync = await newSync({ table: { name: 'items', key: ['id'], write: 'history' } }, () => data)
  const versions = () => sync.rows('SELECT id, _valid_to IS NULL FROM shop.items ORDER BY id, _valid_from')
  await sync.run()
  data = [{ id: 1 }]
  await sync.run()
  expect(await versions()).toEqual(['1|t', '2|t'])
  await sync.run({ full: true })
  data = [{ id: 2 }]
  await sync.run()
  expect(await versions()).toEqual(['1|t', '2|f', '2|t'])
})

describe('partitions', () => {
  const daily = { name: 'items', key: ['id'], partition: { ds: '{{ run.date }}' } }
  const on = (n) => ({ date: day(n).slice(0, 10) })

  test('take their children with them, also when a date comes up empty, and expire together', async () => {
    let data = [{ id: 1, lines: [{ id: 10 }] }]
    const calls = [
      { path: '/notes', table: 'notes' },
      { path: '/notes', table: { name: 'own', partition: daily.partition, retention: 'P2D' } },
    ]
    const table = { ...daily, children: { lines: '/lines' }, retention: 'P2D' }
    const sync = await newSync({ table, calls }, ({ path }) => (path === '/notes' ? [{ id: 20 }] : data))
    const days = async () => {
      const of = async (name) => (await sync.rows(`SELECT extract(day FROM ds) FROM shop.${name} ORDER BY 1`)).join()
      return [...new Set(await Promise.all(['items', 'lines', 'notes', 'own'].map(of)))]
    }
    for (const n of [1, 2, 3, 3]) await sync.run(on(n))
    await sync.run({ ...on(3), full: true })
    expect(await days()).toEqual(['1,2,3'])
    data = []
    await sync.run(on(2))
    expect(await days()).toEqual(['1,3'])
    await sync.run(on(4))
    expect(await days()).toEqual(['3'])
  })

  test('by item are rerun one by one, and by record replace those that came', async () => {
    let data = { a: [{ id: 1, kind: 'x' }], b: [{ id: 2, kind: 'y' }], c: [{ id: 3, kind: 'z' }] }
    const each = { forEach: { list: '{{ params.shops }}' }, query: { shop: '{{ item }}' } }
    const calls = [
      { ...each, table: { name: 'items', partition: { shop: '{{ item }}' } } },
      { ...each, table: { name: 'kinds', partition: { part: '{{ record.kind }}' } } },
    ]
    const sync = await newSync(calls, ({ query }) => data[query.shop])
    await sync.run({ params: { shops: ['a', 'b', 'c'] } })
    data = { a: [], b: [{ id: 4, kind: 'y' }] }
    await sync.run({ params: { shops: ['a', 'b'] } })
    expect([await sync.ids(), await sync.ids('kinds')]).toEqual(['3,4', '1,3,4'])
  })

  test('of a merged table expire with their children, and a deletion needs no partition', async () => {
    let data = [1, 8, 9].map((id) => ({ id, on: day(id), lines: [{ id }] }))
    const table = {
      ...daily,
      write: 'merge',
      partition: { ds: '{{ record.on }}' },
      retention: 'P5D',
      deleteIf: 'record.gone',
      children: { lines: '/lines' },
    }
    const sync = await newSync({ table }, () => data)
    await sync.run(on(9))
    expect([await sync.ids(), await sync.ids('lines')]).toEqual(['8,9', '8,9'])
    data = [{ id: 9, gone: true }]
    await sync.run(on(9))
    expect([await sync.ids(), await sync.ids('lines')]).toEqual(['8', '8'])
  })
})

test('onSchemaChange: fail lets the first records in after an empty run, and then refuses a wider column', async () => {
  let data = []
  const table = { name: 'items', partition: { ds: '{{ run.date }}' }, onSchemaChange: 'fail' }
  const sync = await newSync({ table }, () => data)
  await sync.run()
  data = [{ id: 1 }]
  expect((await sync.run()).tables[0].schemaChanges).toEqual(['added id (bigint)'])
  data = [{ id: 1.5 }]
  await expect(sync.run()).rejects.toThrow('changed id from bigint to numeric')
  expect(await sync.ids()).toBe('1')
})

test('rejected records are kept with the reason, up to the limit', async () => {
  const data = [{ id: 1 }, { id: 'one' }]
  const table = { name: 'items', columns: { id: { path: '/id', type: 'bigint' } }, maxRejected: 1 }
  const sync = await newSync({ table }, () => data)
  expect((await sync.run()).rows).toBe(1)
  data.push({ id: 2 }, { id: 'two' })
  await expect(sync.run()).rejects.toThrow('More than 1 records were rejected')
  expect(await sync.ids()).toBe('1')
  expect(await sync.rows("SELECT record ->> 'id', reason ~ 'bigint' FROM shop.items_rejects")).toEqual(['one|t'])
})

test('the tables and the position of a sync appear together or not at all', async () => {
  let id = 1
  const first = { query: { since: '{{ since }}' }, incremental: { field: '/id' }, table: 'items' }
  const sync = await newSync([first, { table: 'others' }], () => (id ? [{ id }] : answer(400)))
  await sync.run()
  await sync.sql('ALTER TABLE shop.others ADD CHECK (id < 2)')
  id = 2
  await expect(sync.run()).rejects.toThrow('check constraint')
  id = 1
  expect([await sync.ids(), await sync.sent()]).toEqual(['1', ['1']])
})

test.runIf(process.env.TEST_DATABASE_URL)(
  'a reader sees the old rows while a run that adds a column is publishing',
  async () => {
    let data = [{ id: 1 }]
    const sync = await newSync([{ table: 'items' }, { table: 'others' }], () => data)
    await sync.run()
    const holder = await sync.pool.connect()
    await holder.query(`BEGIN; SELECT pg_advisory_xact_lock(6)`)
    await sync.sql(`CREATE FUNCTION shop.wait() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(6); RETURN NULL; END';
    CREATE TRIGGER wait AFTER INSERT ON shop.others EXECUTE FUNCTION shop.wait()`)
    data = [{ id: 2, added: true }]
    const running = sync.run()
    await expect
      .poll(() => sync.rows('SELECT count(*) FROM pg_locks WHERE objid = 6 AND NOT granted'), { timeout: 30_000 })
      .toEqual(['1'])
    expect([await sync.ids(), await sync.ids('others')]).toEqual(['1', '1'])
    await holder.query('COMMIT').finally(() => holder.release())
    await running
    expect(await sync.ids()).toBe('2')
  },
)
