import { describe, expect, test } from 'vitest'
import { answer } from '../../test/api'
import { BY_CURSOR, day, pageOf, useSyncs } from '../../test/syncs'

const newSync = useSyncs()

const call = (incremental = {}, table = {}, more = {}) => ({
  path: '/items',
  query: { since: '{{ since }}' },
  incremental: { field: '/at', initial: day(1), ...incremental },
  table: { name: 'items', key: ['id'], ...table },
  ...more,
})
const dated = (...ids) => ids.map((id) => ({ id, at: day(id) }))
const APPEND = { key: [], write: 'append' }

describe('the position', () => {
  test.each([
    [
      'instants in several zones',
      {},
      ['2024-01-02T23:00:00+09:00', '2024-01-02T10:00:00-0800'],
      '2024-01-02T10:00:00-0800',
    ],
    [
      'fractions of other lengths',
      {},
      ['2024-01-02T10:00:00.5Z', '2024-01-02T10:00:00Z', '2024-01-02T10:00:00.25Z'],
      '2024-01-02T10:00:00.5Z',
    ],
    ['no value', {}, [null, '', '0000-00-00 00:00:00', '2024-01-02 10:00:00'], '2024-01-02 10:00:00'],
    ['numbers as text', {}, ['9', '10'], '10'],
    ['numbers past a double', { lookback: 1 }, ['9007199254740995', '9007199254740994'], '9007199254740994'],
    ['hexadecimal ids', {}, ['00ff', '0100', '00a0'], '0100'],
    ['a pattern', { format: 'dd/MM/yyyy', lookback: '2d' }, ['31/01/2024', '01/02/2024'], '30/01/2024'],
    ['Unix times', { format: 'epoch', lookback: '1h' }, [1_700_003_600, 1_600_000_000], '1700000000'],
    ['another format to ask in', { format: 'epochMillis', sinceFormat: 'yyyyMMdd' }, [1_700_000_000_000], '20231114'],
    [
      'a lookback that keeps the spelling',
      { lookback: '90m' },
      ['2024-01-02 01:00:00.120+02:00'],
      '2024-01-01 23:30:00.120+02:00',
    ],
    [
      'a lookback over a change of the clocks',
      { lookback: '1h', timezone: 'Europe/Berlin' },
      ['2024-03-31T03:30:00'],
      '2024-03-31T01:30:00',
    ],
    ['dates with a lookback of hours', { lookback: '1h' }, ['2024-01-05'], '2024-01-04'],
  ])('of %s', async (_, incremental, values, next) => {
    const sync = await newSync(call(incremental), () => values.map((at, id) => ({ id, at })))
    expect([...(await sync.sent()), ...(await sync.sent()), ...(await sync.sent())]).toEqual([day(1), next, next])
  })

  test('never passes the start of the run, nor goes back, and --full forgets it', async () => {
    let data = [{ id: 1, at: '2999-01-01T00:00:00Z' }]
    const sync = await newSync(call(), () => data)
    await sync.run({ time: new Date(day(9)) })
    data = dated(1, 2)
    expect([await sync.sent(), await sync.sent()].flat()).toEqual([day(9), day(9)])
    expect(await sync.rows("SELECT at < '2025-01-01' FROM shop.items")).toEqual(['t', 't'])
    data = dated(3)
    expect([await sync.sent('since', { full: true }), await sync.sent()].flat()).toEqual([day(1), day(3)])
    expect(await sync.ids()).toBe('3')
  })

  test('is not moved by filtered records, a failure or a backfill', async () => {
    let data = dated(2, 9)
    const sync = await newSync(call({}, {}, { filter: 'record.id != 9' }), () => data)
    await sync.run()
    data = [...dated(5), { id: null, at: day(6) }]
    await expect(sync.run()).rejects.toThrow('no value for its key')
    data = dated(7)
    await sync.run({ savesState: false })
    expect(await sync.sent()).toEqual([day(2)])
  })

  test('refuses dates that do not sort as text', async () => {
    const sync = await newSync(call(), () => [{ id: 1, at: '01/02/2024' }])
    await expect(sync.run()).rejects.toThrow('does not sort as text')
  })

  test('is kept for each item and each parent, whatever else changes about them', async () => {
    let shops = [{ id: 2, name: 'old' }]
    const perParent = { path: '/shops', calls: [call({}, {}, { path: '/items/{{ parent.id }}' })] }
    const perItem = call({}, { name: 'others' }, { path: '/items/{{ item }}', forEach: { list: '{{ params.ids }}' } })
    const handler = ({ path }) => (path === '/shops' ? shops : dated(Number(path.split('/')[2])))
    const sync = await newSync([perParent, perItem], handler, { concurrency: 1 })
    await sync.run({ params: { ids: [4] } })
    shops = [{ id: 3 }, { id: 2, name: 'new' }]
    expect(await sync.sent('since', { params: { ids: [5, 4] } })).toEqual([day(1), day(2), day(1), day(4)])
    expect([await sync.ids(), await sync.ids('others')]).toEqual(['2,3', '4,5'])
  })

  test('is forgotten when its table was dropped, or a child table is added', async () => {
    const list = dated(2, 3).map((record) => ({ ...record, tags: [{ id: record.id }] }))
    const sync = await newSync(call({}, { write: 'append' }), ({ query }) => list.filter(({ at }) => at >= query.since))
    await sync.run()
    await sync.sql('DROP TABLE shop.items')
    expect((await sync.run()).warnings.join()).toContain('was not there')
    expect(await sync.ids()).toBe('2,3')
    sync.calls = call({}, { write: 'append', children: { tags: '/tags' } })
    await sync.run()
    expect([await sync.ids(), await sync.ids('tags')]).toEqual(['2,3', '2,3'])
  })
})

describe('data that moves', () => {
  const byOffset = (overlap = 0) => ({ paginate: { type: 'offset', param: 'offset', overlap } })
  /** The first record changes, and so goes to the end, once the first page has been read. */
  function shifting() {
    let list = dated(2, 3, 4, 5, 6, 7, 8, 9)
    return ({ query }) => {
      const offset = Number(query.offset)
      if (offset > 0 && list[0].id === 2) list = [...list.slice(1), { id: 2, at: day(20) }]
      return list.filter(({ at }) => at >= query.since).slice(offset, offset + 3)
    }
  }

  test('holds the position when a record is on two pages that are far apart', async () => {
    const sync = await newSync(call({}, {}, byOffset()), shifting(), { concurrency: 1 })
    expect((await sync.run()).warnings.join()).toContain('moved')
    expect((await sync.sent())[0]).toBe(day(1))
    expect(await sync.ids()).toBe('2,3,4,5,6,7,8,9')
    expect((await sync.sent())[0]).toBe(day(20))
  })

  test('lets it pass when overlap covered the move', async () => {
    const sync = await newSync(call({}, {}, byOffset(2)), shifting(), { concurrency: 1 })
    await sync.run()
    expect(await sync.ids()).toBe('2,3,4,5,6,7,8,9')
    expect((await sync.sent())[0]).toBe(day(20))
  })

  test('does not double an appended record that was pushed onto the next page', async () => {
    const pages = [dated(5, 4), dated(4, 3)].flat()
    const sync = await newSync(call({}, APPEND, BY_CURSOR), (request) => pageOf(pages, request, 2))
    await sync.run()
    await sync.run()
    expect(await sync.ids()).toBe('3,4,5')
  })

  test('holds it when a page in the middle is ignored, but not for a 404 past the end', async () => {
    const cut = await newSync(call({}, {}, { ...BY_CURSOR, ignore: [404] }), ({ query }) =>
      query.page ? answer(404) : { data: dated(9), next: 1 },
    )
    expect((await cut.run()).warnings.join()).toContain('was ignored')
    expect((await cut.sent())[0]).toBe(day(1))
    const numbered = { paginate: { type: 'page', param: 'page' }, ignore: [404] }
    const whole = await newSync(call({}, {}, numbered), ({ query }) => (query.page === '1' ? dated(9) : answer(404)))
    await whole.run()
    expect((await whole.sent())[0]).toBe(day(9))
  })
})

describe('append', () => {
  test('keeps records that are really alike, and adds none twice, with a lookback too', async () => {
    const click = { at: day(5), what: 'click' }
    const list = [{ at: day(4), what: 'view' }, click, click]
    const sync = await newSync(call({ lookback: '2d' }, APPEND), () => list)
    await sync.run()
    list.push({ what: 'click', at: day(5) }, { at: day(4), what: 'late' })
    expect((await sync.run()).rows).toBe(2)
    expect(await sync.rows('SELECT what, count(*) FROM shop.items GROUP BY 1 ORDER BY 1')).toEqual([
      'click|3',
      'late|1',
      'view|1',
    ])
  })

  test.each([
    ['has no table', undefined, 'notes'],
    ['has no key', { name: 'items' }, 'notes'],
    ['has a key, and the child appends', { name: 'items', key: ['id'] }, { name: 'notes', write: 'append' }],
  ])('child calls of the boundary double nothing if the parent %s', async (_, table, childTable) => {
    const list = dated(2, 3)
    const calls = [{ path: '/notes', query: { of: '{{ parent.id }}' }, table: childTable }]
    const sync = await newSync(call({}, {}, { table, calls }), ({ query }) =>
      query.of ? [{ id: query.of }] : list.filter(({ at }) => at >= query.since),
    )
    await sync.run()
    await sync.run()
    expect(await sync.ids('notes')).toBe('2,3')
  })

  test('a call that becomes incremental doubles none of the rows that it loaded before', async () => {
    const calls = [{ path: '/notes', query: { of: '{{ parent.id }}' }, table: 'notes' }]
    const list = dated(2, 3)
    const sync = await newSync({ table: 'items', calls }, ({ query }) => (query.of ? [{ id: query.of }] : list))
    await sync.run()
    list.push(...dated(4))
    sync.calls = call({}, { key: [] }, { calls })
    await sync.run()
    expect([await sync.ids(), await sync.ids('notes')]).toEqual(['2,3,4', '2,3,4'])
  })

  test('a child call that asks with the position of its parent keeps its older rows', async () => {
    let notes = [{ id: 1 }]
    const calls = [{ path: '/notes', query: { after: '{{ since }}' }, table: { name: 'notes', key: ['id'] } }]
    const sync = await newSync(call({}, {}, { calls }), ({ query }) => (query.after ? notes : dated(2)))
    await sync.run()
    notes = [{ id: 2 }]
    await sync.run()
    expect(await sync.ids('notes')).toBe('1,2')
  })
})

describe('windows', () => {
  const query = { since: '{{ window.start }}', to: '{{ window.end }}', last: '{{ window.last }}' }
  const until = (n) => ({ time: new Date(day(n)) })

  test('run up to the start of the run, and a record on the edge of two is appended once', async () => {
    const list = [3, 4, 6].map((n) => ({ n, at: day(n) }))
    const sync = await newSync(call({ window: 'P3D' }, APPEND, { query }), ({ query }) =>
      list.filter(({ at }) => at >= query.since && at <= query.to),
    )
    await sync.run(until(8))
    expect(sync.api.requests.map(({ query }) => Object.values(query).join(' ')).sort()).toEqual([
      `${day(1)} ${day(4)} 2024-01-03T23:59:59Z`,
      `${day(4)} ${day(7)} 2024-01-06T23:59:59Z`,
      `${day(7)} ${day(8)} 2024-01-07T23:59:59Z`,
    ])
    expect(await sync.sent('since', until(9))).toEqual([day(6)])
    expect(await sync.rows('SELECT n FROM shop.items ORDER BY 1')).toEqual(['3', '4', '6'])
  })

  test('with no field, carry on from the last end, unless one was refused', async () => {
    let refused = true
    const incremental = { field: undefined, window: 'P1D', sinceFormat: 'epoch', initial: '1704067200' }
    const sync = await newSync(call(incremental, {}, { query, ignore: [403] }), () => (refused ? answer(403) : []))
    const time = new Date('2024-01-02T12:00:00Z')
    await sync.run({ time })
    refused = false
    expect((await sync.sent('since', { time })).sort()).toEqual(['1704067200', '1704153600'])
    expect(await sync.sent('since', until(3))).toEqual(['1704196800'])
  })
})

describe('a delta token', () => {
  const delta = (table, more = {}) =>
    call({ field: undefined, initial: undefined, token: '/delta', resetOn: [410] }, table, {
      records: '/data',
      ...more,
    })

  test.each([
    ['merge', {}, '2,3'],
    ['append', APPEND, '1,2,3'],
  ])('is the last that came, and when it expires a table under %s is loaded again', async (_, table, ids) => {
    const answers = [
      { data: [{ id: 1 }], next: 1, delta: 'a' },
      { data: [{ id: 2 }], next: 2, delta: 'b' },
      { data: [], delta: null },
      answer(410),
      { data: [{ id: 2 }, { id: 3 }], delta: 'c' },
      { data: [] },
    ]
    const sync = await newSync(delta(table, BY_CURSOR), () => answers.shift())
    expect([await sync.sent(), await sync.sent(), await sync.sent()]).toEqual([[], ['b'], ['c']])
    expect(await sync.ids()).toBe(ids)
  })

  test('that expires for one parent does not wipe the rows of the parents that had not changed', async () => {
    const calls = [delta({ name: 'notes' }, { path: '/notes/{{ parent.id }}' })]
    const sync = await newSync(call({}, {}, { calls }), ({ path, query }) => {
      if (path === '/items') return dated(2, 3).filter(({ at }) => at >= query.since)
      return query.since ? answer(410) : { data: [{ id: Number(path.at(-1)) }], delta: 't' }
    })
    await sync.run()
    await sync.run()
    expect(await sync.ids('notes')).toBe('2,3')
  })
})

test('a queue gives the full list, then a group a run, and keeps its place after a failure', async () => {
  let broken = false
  const forEach = { queue: { full: [1, 2], changes: [[3], [4, 5]] } }
  const sync = await newSync({ forEach, query: { n: '{{ item }}' }, table: 'items' }, ({ query }) =>
    broken ? answer(400) : [{ id: Number(query.n) }],
  )
  await sync.run()
  broken = true
  await expect(sync.run()).rejects.toThrow('400')
  broken = false
  expect([await sync.sent('n'), (await sync.sent('n')).sort(), await sync.sent('n')]).toEqual([['3'], ['4', '5'], []])
  expect(await sync.ids()).toBe('1,2,3,4,5')
  await sync.run({ full: true })
  expect([await sync.ids(), await sync.sent('n')]).toEqual(['1,2', ['3']])
})
