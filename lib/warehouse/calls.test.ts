import { expect, test } from 'vitest'
import { answer, serve } from '../../test/api'
import { sourceOf } from '../../test/engine'
import { useWarehouse } from '../../test/warehouse'
import { runSync } from './run-sync'

const newSource = useWarehouse()

/** `answers` maps a path to its JSON, as text or as a value. Any other path echoes its query. */
async function given(calls, sync = {}) {
  const source = await newSource()
  let answers = {}
  const api = await serve(({ path, query }) => (path in answers ? answer(200, answers[path]) : query))
  const run = (next = {}, options = {}) => {
    answers = next
    const file = sourceOf(api.url, calls, { name: source.name, retries: 0, sync })
    return runSync(source.pool, file, 'main', { secrets: {}, ...options })
  }
  const columns = (table) =>
    source.rows(
      `SELECT column_name || ' ' || udt_name FROM information_schema.columns WHERE table_schema = '${source.name}' AND table_name = '${table}' ORDER BY ordinal_position`,
    )
  return { ...source, api, run, columns }
}

test('items become rows, nested fields columns, and one field stays JSON', async () => {
  const { run, rows, columns } = await given({
    records: '/response/items',
    table: { name: 'items', keepJson: ['/com.palantir.metadata'] },
  })
  const item = (id, metadata) => ({
    'item id': id,
    status: { modifiedAt: `2020-02-1${id}` },
    'com.palantir.metadata': metadata,
  })
  await run({ '/': { response: { size: 1000, items: [item(1, { a: { b: 1 } }), item(2, {}), item(3, 'text')] } } })
  expect(await columns('items')).toEqual(['item_id int8', 'status_modified_at date', 'com_palantir_metadata jsonb'])
  expect(await rows()).toEqual(['1|2020-02-11|{"a": {"b": 1}}', '2|2020-02-12|{}', '3|2020-02-13|"text"'])
})

test.each([
  [{ type: 'bigint' }, '["007", 1.0, " 9007199254740993 ", "", 1e3]', ['7', '1', '9007199254740993', 'NULL', '1000']],
  [{ type: 'numeric' }, '["+1.50", ".5", "5.", 0.1234567890123456789]', ['1.50', '0.5', '5', '0.1234567890123456789']],
  [{ type: 'boolean' }, '["Yes", 0, true]', ['true', 'false', 'true']],
  [{ type: 'text' }, '[1.50, {"a": 1}, false]', ['1.50', '{"a":1}', 'false']],
  [{ type: 'jsonb' }, '["a", "1", 1.50, {"a": [1]}]', ['"a"', '"1"', '1.50', '{"a": [1]}']],
  [{ type: 'date', format: 'd.M.yyyy' }, '["1.2.2024", "2024-02-03T23:00:00-05:00"]', ['2024-02-01', '2024-02-03']],
  [{ type: 'timestamp', format: 'epochMillis' }, '[1706659200123]', ['2024-01-31 00:00:00.123']],
  [
    { type: 'timestamp' },
    '["2024-01-31", "2024-01-31T01:00:00.123456789+01:00"]',
    ['2024-01-31 00:00:00', '2024-01-31 00:00:00.123456'],
  ],
])('a column of %j', async (column, values, stored) => {
  const table = { name: 'items', columns: { n: '/n', V: { path: '/v', ...column } } }
  const { run, rows } = await given({ records: { zip: { n: '/n', v: '/v' } }, table })
  await run({ '/': `{"n": [${stored.map((_, index) => index)}], "v": ${values}}` })
  expect(await rows('SELECT "V"::text FROM shop.items ORDER BY n')).toEqual(stored)
})

test.each([
  ['bigint', 1.5],
  ['bigint', '9223372036854775808'],
  ['numeric', '1,5'],
  ['boolean', 'maybe'],
  ['date', '2023-02-29'],
  ['timestamptz', 1706659200],
])('a %s column refuses %s, and names the record', async (type, v) => {
  const { run } = await given({ table: { name: 'items', add: { v: { path: '/v', type } } } })
  await expect(run({ '/': [{ id: 41, v }] })).rejects.toThrow(new RegExp(`does not fit the type ${type}.*"id":41`))
})

test('add, drop, filter and keyAs work together', async () => {
  const add = {
    domain: { value: '{{ $substringAfter(record.email, "@") }}' },
    price: { path: '/price', type: 'numeric' },
  }
  const table = { name: 'items', key: ['code'], add, drop: ['/email', '$..secret', '/lines/*/cost'] }
  const { run, rows } = await given({ records: { path: '/', keyAs: 'code' }, filter: '$not(record.hidden)', table })
  const lines = [{ sku: 1, cost: 2, secret: 3 }]
  await run({
    '/': {
      a: { email: 'x@y.z', price: '1.5', lines, more: { secret: 1, b: 2 } },
      b: { hidden: true },
      c: { email: null },
    },
  })
  expect(await rows('SELECT to_jsonb(t) FROM shop.items t ORDER BY code')).toEqual([
    '{"code": "a", "lines": [{"sku": 1}], "price": 1.5, "domain": "y.z", "more_b": 2}',
    '{"code": "c", "lines": null, "price": null, "domain": null, "more_b": null}',
  ])
})

test('declaring a type that could change stored rows takes a full run', async () => {
  const column = { path: '/v', type: undefined }
  const { run, rows, columns } = await given({
    table: { name: 'items', key: ['id'], write: 'merge', add: { v: column } },
  })
  await run({ '/': [{ id: 1, v: '1.5' }] })
  column.type = 'numeric'
  await expect(run({ '/': [{ id: 2, v: '2' }] })).rejects.toThrow('could change the rows')
  await run({ '/': [{ id: 2, v: '2' }] }, { full: true })
  expect([await columns('items'), await rows()]).toEqual([['v numeric', 'id int8'], ['2|2']])
})

test('a call that "when" turns down keeps its table, and those below it', async () => {
  const below = { path: '/notes', when: 'parent.notes', table: 'notes' }
  const { run, rows } = await given([
    { extract: { changed: '/changed' } },
    { path: '/items', when: 'vars.changed', table: 'items', calls: [below] },
  ])
  await run({ '/': { changed: true }, '/items': [{ notes: 1 }], '/notes': [{ id: 5 }] })
  const { warnings } = await run({ '/': { changed: false } })
  expect([await rows(), await rows('TABLE shop.notes'), warnings.length]).toEqual([['1'], ['5'], 2])
  await run({ '/': { changed: true }, '/items': [{ notes: 0 }] })
  expect([await rows(), await rows('TABLE shop.notes')]).toEqual([['0'], []])
})

test('state keeps every digit, outlasts an empty run, and is reset by a full one', async () => {
  const call = {
    query: { after: '{{ vars.last }}' },
    extract: { last: { path: '/*/id', collect: 'max' } },
    table: 'items',
  }
  const { run, rows, api } = await given(call, { state: { last: null } })
  await run({ '/': '[{"id": 9007199254740993}, {"id": 2}]' })
  await run({ '/': [] })
  await run({ '/': [{ id: 3 }] })
  expect(await rows()).toEqual(['2', '3', '9007199254740993'])
  await run({ '/': [{ id: 1 }] }, { full: true })
  expect(api.requests.map(({ query }) => query.after)).toEqual([
    undefined,
    '9007199254740993',
    '9007199254740993',
    undefined,
  ])
  expect(await rows()).toEqual(['1'])
})

test('with state, a child table replaces only the parents visited, and grandchildren follow', async () => {
  const notes = { path: '/notes/{{ parent.id }}', table: 'notes', file: { table: 'raw' } }
  const tasks = { path: '/tasks/{{ parent.id }}', table: { name: 'tasks', key: ['id'] }, calls: [notes] }
  const { run, rows } = await given({ table: { name: 'items', key: ['id'] }, calls: [tasks] }, { state: { at: 0 } })
  const ids = (...list) => list.map((id) => ({ id }))
  const texts = (text) => Object.fromEntries([10, 11, 20, 30].map((id) => [`/notes/${id}`, [{ text }]]))
  await run({ '/': ids(1, 2, 3), '/tasks/1': ids(10, 11), '/tasks/2': ids(20), '/tasks/3': ids(30), ...texts('old') })
  await run({ '/': ids(1, 3), '/tasks/1': ids(11), '/tasks/3': [], ...texts('new') })
  expect(await rows()).toEqual(['1', '2', '3'])
  expect(await rows('SELECT * FROM shop.tasks ORDER BY id')).toEqual(['1|11', '2|20'])
  expect(await rows('SELECT * FROM shop.notes ORDER BY 1')).toEqual(['11|new', '20|old'])
  expect(await rows('SELECT _parent_id FROM shop.raw ORDER BY 1')).toEqual(['11', '20'])
})

test.each([
  ['select 9007199254740993 as v; ', ['9007199254740993']],
  ["select {{ params.name }} as v -- don't {{ params.name }}\n where 'a' = 'a'", ["O'Hara; --"]],
  ["select 'Ms {{ params.name }}' as v where '{{ params.n }}' = 2", ["Ms O'Hara; --"]],
  ["select (date '{{ run.date }}' - interval '{{ params.n }} days')::date as v", ['2024-02-28']],
  ["select v from unnest(array['a', 'b\"', 'c']) v where v in ({{ params.list }})", ['a', 'b"']],
  ["select v from unnest(array['a', 'b\"', 'c']) v where v not in ({{ params.list }})", ['c']],
  ['select v from generate_series(1, 3) v where v = any({{ [1, 3] }})', ['1', '3']],
  ['select 1 as v where 1 in ({{ [] }})', []],
])('forEach over %s', async (sql, values) => {
  const params = { name: "O'Hara; --", n: 2, list: ['a', 'b"'] }
  const { run, api } = await given({ forEach: { sql }, query: { v: '{{ item.v }}' } }, { params })
  await run({}, { date: '2024-03-01' })
  expect(api.requests.map(({ query }) => query.v).sort()).toEqual(values)
})
