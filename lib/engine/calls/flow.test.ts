import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { answer, numbered, serve } from '../../../test/api'
import { run, valuesOf } from '../../../test/calls'
import { memoryCommons } from '../../../test/commons'
import { sourceOf } from '../../../test/engine'
import { parseSource } from '../../model/parse'
import { syncNamesOf } from '../../model/source-file'
import { previewSync } from '../preview'

describe('forEach', () => {
  const users = [{ id: 1, active: false }]
  test.each([
    [{ list: ['a', 1, { b: '{{ 1 + 1 }}' }] }, ['a', '1', '{"b":2}']],
    [{ list: '{{ vars.users.id }}' }, ['1']],
    [{ list: '{{ vars.users[active].id }}' }, []],
    [{ list: '{{ vars.none.id }}' }, []],
    [{ list: '{{ vars.nothing }}' }, []],
    [{ range: { from: 2, to: 1 } }, []],
    [{ range: { from: 3, to: 0, step: -2 } }, ['3', '1']],
    [{ range: { from: 0.1, to: 0.3, step: 0.1 } }, ['0.1', '0.2', '0.3']],
    [{ range: { from: 9007199254740992n, to: 9007199254740993n } }, ['9007199254740992', '9007199254740993']],
  ])('%o', async (forEach, items) => {
    const set = { users, none: [], nothing: null }
    expect(await valuesOf('{{ item }}', { forEach }, [{ set }])).toEqual(items)
  })

  test.each([
    [{ from: '2024-01-31', to: '2024-02-29', step: 'P1M' }, ['2024-01-31 2024-02-29', '2024-02-29 2024-03-31']],
    [{ from: 20231231, to: '2024-01-01', format: 'yyyyMMdd' }, ['20231231 20240101', '20240101 20240102']],
    [{ from: '2024-01-01', to: '2024-01-01', step: 'PT6H' }, ['2024-01-01T00:00:00Z 2024-01-01T06:00:00Z']],
    [{ from: '2020-01-01', to: '2020-06-01', step: 'P400D' }, ['2020-01-01 2021-02-04']],
    // The day on which the clocks went forward has 23 hours.
    [{ from: '2024-03-31', to: '2024-03-31', format: 'epoch', timezone: 'Europe/Paris' }, ['1711839600 1711922400']],
  ])('dates %o', async (dates, items) => {
    expect(await valuesOf('{{ item.start }} {{ item.end }}', { forEach: { dates } })).toEqual(items)
  })

  test.each([
    [{ list: '{{ vars.users.idd }}' }, /not defined/],
    [{ list: { a: 1 } }, /needs a list/],
    [{ range: { from: 1, to: 2, step: 0 } }, /step is 0/],
    [{ range: { from: 1, to: 1e12 } }, /1,000,000/],
    [{ dates: { from: '2020-01-01', to: '2030-01-01', step: 'PT1S' } }, /1,000,000/],
    [{ dates: { from: '2023-02-29', to: '2023-03-01' } }, /2023-02-29/],
    [{ dates: { from: '2024-01-01', to: '2024-03-01', format: 'YYYY-MM-DD' } }, /day of the year/],
    [{ dates: { from: '2024-01-01', to: '2024-03-01', format: 'yyyy-mm-dd' } }, /minute/],
  ])('%o is refused', (forEach, cause) => expect(run([{ set: { users } }, { forEach }])).rejects.toThrow(cause))

  test('nests through steps, with a name for the outer item', async () => {
    const inner = { path: '/{{ year }}/{{ item }}', forEach: { list: ['a', 'b'] }, when: 'year = 1 or item = "b"' }
    const { urls } = await run({ forEach: { list: [1, 2] }, as: 'year', steps: [inner] })
    expect(urls.sort()).toEqual(['/1/a', '/1/b', '/2/b'])
  })

  test('writes, and calls with a delay, go one at a time', async () => {
    const slow = () => sleep(10, {})
    const peak = async (call) => (await run({ forEach: { range: { from: 1, to: 4 } }, ...call }, slow)).api.mostAtOnce
    expect([await peak({ method: 'POST' }), await peak({ delay: '1ms' })]).toEqual([1, 1])
  })
})

describe('while', () => {
  const pages = ({ query }) => ({
    data: [{ id: Number(query.at) }],
    has_more: query.at < 3,
    next: `/?at=${+query.at + 1}`,
  })
  const page = { query: { at: '{{ vars.at }}' }, records: '/data', table: 'items' }
  const extract = { at: { value: '{{ vars.at + 1 }}' }, more: '/has_more' }

  test.each([
    { ...page, extract, while: 'response.body.has_more' },
    { ...page, set: { at: '{{ vars.at + 1 }}' }, query: { at: '{{ vars.at - 1 }}' }, while: 'response.body.has_more' },
    { while: 'vars.more', steps: [{ ...page, extract }] },
  ])('pages by hand, with no help from the signs in the response: %#', async (call) => {
    const { tables } = await run([{ set: { at: 1 } }, call], pages)
    expect(tables.items.map(({ id }) => id)).toEqual(['1', '2', '3'])
  })

  test('runs once before its test, unless checkFirst is set', async () => {
    const { urls } = await run([
      { path: '/a', while: 'false' },
      { path: '/b', while: 'false', checkFirst: true },
    ])
    expect(urls).toEqual(['/a'])
  })

  test('may reach its limit, but not pass it', async () => {
    const loop = (last) =>
      run([{ set: { n: 0 } }, { set: { n: '{{ vars.n + 1 }}' }, while: `vars.n < ${last}`, maxIterations: 3 }])
    await loop(3)
    await expect(loop(4)).rejects.toMatchObject({ code: 'limit', place: { line: 12 } })
  })
})

describe('poll', () => {
  const poll = { until: 'response.status = 200', every: '1ms', timeout: '10s' }

  test('only the last response counts, and later pages are not polled', async () => {
    const answers = [
      answer(404),
      answer(202, { data: [{ id: 0 }] }),
      answer(202),
      { data: [{ id: 1 }], next: 'b' },
      { data: [{ id: 2 }] },
    ]
    const paginate = { type: 'cursor', from: '/next', param: 'at' }
    const { tables } = await run({ poll, ignore: [404], paginate, records: '/data', table: 'items' }, () =>
      answers.shift(),
    )
    expect(tables.items).toEqual([{ id: '1' }, { id: '2' }])
  })

  test('fails on its timeout, or at once by failIf', async () => {
    const queued = () => answer(202, { state: 'broken' })
    await expect(run({ poll: { ...poll, timeout: '20ms' } }, queued)).rejects.toThrow(/timed out.*broken/s)
    await expect(run({ poll, failIf: 'response.body.state = "broken"' }, queued)).rejects.toThrow('failIf')
  })
})

describe('child calls', () => {
  const tree = ({ path }) => (path === '/' ? [{ id: 'x' }, null, { id: 'y' }] : numbered(1, 2))
  const issues = {
    path: '/{{ org.id }}/{{ parent.id }}',
    filter: 'record.id = parent.id',
    table: { name: 'issues', add: { org: { value: '{{ org.id }}' } } },
  }
  const repos = { path: '/{{ parent.id }}', table: { name: 'repos', key: ['_parent_id', 'id'] }, calls: [issues] }
  const orgs = { as: 'org', table: { name: 'orgs', key: ['id'] }, calls: [repos] }

  test('three deep carry the keys of their parents', async () => {
    const { tables } = await run({ path: '/', ...orgs }, tree)
    expect(tables.issues[0]).toEqual({ _parent__parent_id: 'x', _parent_id: '1', org: 'x', id: '1' })
    expect(tables.issues.map((row) => Object.values(row).join(''))).toEqual(['x1x1', 'x2x2', 'y1y1', 'y2y2'])
  })

  test('a preview follows only so many parents, and sends no write', async () => {
    const api = await serve(({ path }) => numbered(1, path === '/' ? 500 : 2))
    const preview = (calls) => previewSync(sourceOf(api.url, calls), 'main', { secrets: {}, commons: memoryCommons() })
    const { tables, truncated, requests } = await preview({ path: '/', ...orgs })
    expect([truncated, ...tables.map(({ rows }) => rows.length > 0)]).toEqual([true, true, true, true])
    expect(requests).toBeLessThan(100)
    expect((await preview({ path: '/a', table: 'a', while: 'true' })).requests).toBe(20)
    await expect(preview({ calls: [{ method: 'DELETE' }] })).rejects.toMatchObject({ code: 'side_effects' })
    expect(api.requests.every(({ method }) => method === 'GET')).toBe(true)
  })
})

describe('mistakes that would give a wrong table', () => {
  const paged = { table: 'items', paginate: { type: 'page', param: 'page', stopOnStatus: [404] } }

  test('stopOnStatus on the first page, unless it is ignored or below a parent', async () => {
    const api = ({ query }) => (query.page ? answer(404) : [{ id: 1 }])
    await expect(run(paged, api)).rejects.toThrow('very first page')
    expect((await run({ ...paged, ignore: [404] }, api)).tables.items).toEqual([])
    expect((await run({ calls: [paged] }, api)).tables.items).toEqual([])
  })

  test('a page of a list with no "records"', async () => {
    const load = (body, call = {}) => run({ table: 'items', ...call }, () => body)
    const data = [{ id: 1 }]
    for (const body of [{ data, has_more: true }, { result: { data, next: '/a?b=1' } }]) {
      await expect(load(body)).rejects.toMatchObject({
        fix: expect.stringMatching(/records: .*\/data, and "paginate"/),
      })
    }
    expect((await load({ data, has_more: false })).warnings).toEqual([expect.stringContaining('records: /data')])
    expect((await load({ id: 7, lines: { data, has_more: true } })).warnings).toEqual([
      expect.stringContaining('part of its list at /lines'),
    ])
    expect((await load({ data, has_more: true }, { records: '/' })).tables.items).toHaveLength(1)
  })

  test.each([
    [{ when: 'response.status = 200' }, /no response/],
    [{ while: 'response.body.more', steps: [{ path: '/a' }] }, /no response/],
    [{ calls: [{ when: 'record.open' }] }, /no record/],
    [{ when: 'vars.nope' }, /Nothing sets/],
    [{ path: '/{{ parent.id }}' }, /Unknown name/],
  ])('%j is refused before the run', (call, cause) => expect(() => sourceOf('http://127.0.0.1', call)).toThrow(cause))

  test('syncs named with numbers keep their order', () => {
    const text = 'name: a\nurl: http://127.0.0.1\nsyncs: { b: &s { calls: [{}] }, 2024: *s, "2023": *s }'
    expect(syncNamesOf(parseSource(text, 'a.yaml'))).toEqual(['b', '2024', '2023'])
  })
})
