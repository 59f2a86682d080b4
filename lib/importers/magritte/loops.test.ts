import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { answer } from '../../../test/api'
import { failureOf } from '../../../test/load'
import { condition, extractor, get, json, runBoth } from '../../../test/magritte'

const call = (type, more) => ({ type: `magritte-${type}-call`, method: 'GET', ...more })
const nonEmpty = (name) => condition('non-empty', { var: name })
const asItem = (name) => [extractor('string', { var: name })]

describe('paging', () => {
  const rows = ({ query }) => ({ rows: Number(query.n) < 20 ? [query.n] : [] })
  const paging = (more) =>
    call('paging-inc-param', {
      path: '/rows',
      paramToIncrease: 'n',
      initValue: 0,
      increaseBy: 10,
      parameters: { n: '{%n%}' },
      extractor: [json({ rows: '/rows' })],
      ...more,
    })

  test.each(['condition', 'until'])('goes on while "%s" holds, and keeps the empty page', async (key) => {
    const { urls, bodies } = await runBoth(rows, [paging({ [key]: nonEmpty('rows') })])
    expect(urls).toEqual(['/rows?n=0', '/rows?n=10', '/rows?n=20'])
    expect(bodies.at(-1)).toBe('{"rows":[]}')
  })

  test.each([
    [true, 15, ['/rows?n=0', '/rows?n=10']],
    ['true', 0, []],
    [false, 0, ['/rows?n=0']],
  ])('checkConditionFirst: %j tests the value about to be sent against %i', async (checkConditionFirst, end, urls) => {
    const below = condition('binary', { toCompare: { left: 'n', right: 'end' }, op: '<' })
    const result = await runBoth(rows, [paging({ condition: below, checkConditionFirst })], {
      sync: { initialStateVars: { end } },
    })
    expect(result.urls).toEqual(urls)
  })

  test('onEach follows the extractors, and later calls and runs get the last value sent', async () => {
    const onEach = [get('/seen/{%n%}', { parameters: { rows: '{%rows%}' } })]
    const calls = [paging({ initValue: '{%n%}', condition: nonEmpty('rows'), onEach }), get('/end/{%n%}')]
    const { urls, state } = await runBoth(rows, calls, { sync: { incrementalStateVars: { n: 0 } }, saved: { n: '10' } })
    expect(urls).toEqual(['/rows?n=10', '/seen/10?rows=10', '/rows?n=20', '/seen/20', '/end/20'])
    expect(state).toEqual({ n: 20 })
  })

  test('counts past what a double holds', async () => {
    const { urls } = await runBoth(
      ({ number }) => ({ rows: number < 2 ? [1] : [] }),
      [paging({ initValue: 9007199254740993n, increaseBy: 2, condition: nonEmpty('rows') })],
    )
    expect(urls).toEqual(['/rows?n=9007199254740993', '/rows?n=9007199254740995'])
  })

  test('fails at maxIterationsAllowed, on its line', async () => {
    const work = runBoth(rows, [paging({ maxIterationsAllowed: 2, condition: nonEmpty('rows') })])
    expect(await failureOf(work)).toMatch(/^sync.yaml:16: .*limit of 2/)
  })
})

describe('do-while', () => {
  const next = [json({ next: '/next' }, { allowMissingField: true })]
  const walk = (more) =>
    call('do-while', {
      path: '/feed',
      parameters: { after: '{%next%}' },
      extractor: next,
      condition: condition('available', { var: 'next' }),
      initialState: { next: '' },
      ...more,
    })
  const feed = ({ query }) => (query.after === 'b' ? {} : { next: query.after ? 'b' : 'a' })

  test('starts from its initial state, and ends when the token goes missing', async () => {
    expect((await runBoth(feed, [walk()])).urls).toEqual(['/feed?after=', '/feed?after=a', '/feed?after=b'])
  })

  test('a saved value wins over the initial state, and a missing one does not erase it', async () => {
    const sync = { incrementalStateVars: { next: 'a' }, initialStateVars: { next: 'z' } }
    expect((await runBoth(feed, [walk()], { sync })).urls[0]).toBe('/feed?after=a')
    const { urls, state } = await runBoth(feed, [walk()], { sync, saved: { next: 'b' } })
    expect([urls, state]).toEqual([['/feed?after=b'], { next: 'b' }])
  })

  test('fails when a 51st iteration is needed', async () => {
    const ends = (last) => runBoth(({ number }) => (number < last ? { next: number } : {}), [walk()])
    expect((await ends(50)).urls).toHaveLength(50)
    expect(await failureOf(ends(51))).toMatch(/^sync.yaml:4: .*limit of 50/)
  })

  test('a first check that could never hold is skipped, with a warning', async () => {
    const { urls, warnings } = await runBoth(
      ({ number }) => ({ next: number < 2 ? 1 : null }),
      [walk({ parameters: {}, initialState: {}, checkConditionFirst: true })],
    )
    expect(urls).toHaveLength(2)
    expect(warnings).toEqual([expect.stringMatching(/^sync.yaml:\d+: Nothing sets/)])
  })

  test.each([
    [204, extractor('http-status-code', { assign: 'x' }), condition('regex', { var: 'x', matches: 204 })],
    [200, extractor('string', { var: 'x' }), condition('not', { condition: nonEmpty('x') })],
  ])('polls through empty answers of %i, with a wait, and saves none of them', async (status, reader, test) => {
    const poll = call('do-while', {
      path: '/job',
      extractor: [reader],
      condition: test,
      timeBetweenCalls: '40 milliseconds',
    })
    const { bodies, requests } = await runBoth(({ number }) => (number < 3 ? answer(status) : { ok: 1 }), [poll])
    expect(bodies).toEqual(['{"ok":1}'])
    expect(requests[2].time - requests[0].time).toBeGreaterThanOrEqual(80)
  })
})

describe('iterable state', () => {
  const each = (more) =>
    call('iterable-state', { iterableField: 'ids', iteratorExtractor: asItem('id'), path: '/item/{%id%}', ...more })
  const over = (ids) => ({ sync: { initialStateVars: { ids }, incrementalStateVars: { seen: [] } } })
  const slow = async ({ path }) => sleep(path.endsWith('1') ? 80 : 20, { got: [path] })
  const gather = [extractor('append-json', { appendFrom: '/got', appendTo: 'seen' })]

  test('is serial by default, and needs no variable for its item', async () => {
    const { api, urls, printed } = await runBoth(slow, [each()], over([1, 2, 3]))
    expect([urls, api.mostAtOnce]).toEqual([['/item/1', '/item/2', '/item/3'], 1])
    expect(printed).toContain('path: /item/{{ $raw(item) }}')
  })

  test.each([[[]], [gather]])(
    'parallelism bounds the requests in flight, and keeps the order (%#)',
    async (extractor) => {
      const ids = [1, 2, 3, 4, 5, 6]
      const { api, bodies, state } = await runBoth(slow, [each({ parallelism: 3, extractor })], over(ids))
      expect(api.mostAtOnce).toBe(3)
      expect(bodies).toEqual(ids.map((id) => `{"got":["/item/${id}"]}`))
      expect(state.seen).toEqual(extractor.length > 0 ? ids.map((id) => `/item/${id}`) : [])
    },
  )

  test('in parallel, each item has its own copy of the state, and the last one remains', async () => {
    const more = { method: 'POST', parameters: { mark: '{%mark%}' }, extractor: [json({ mark: '/got/0' })] }
    const sync = { initialStateVars: { ids: [1, 2] }, incrementalStateVars: { mark: 'start' } }
    const marks = ({ requests }) => requests.map(({ query }) => query.mark)
    const parallel = await runBoth(slow, [each({ ...more, parallelism: 2 })], { sync })
    expect([marks(parallel), parallel.state, parallel.api.mostAtOnce]).toEqual([
      ['start', 'start'],
      { mark: '/item/2' },
      2,
    ])
    expect(marks(await runBoth(slow, [each(more)], { sync }))).toEqual(['start', '/item/1'])
  })

  test('a loop beside a parallel one stays serial', async () => {
    const { api } = await runBoth(slow, [each({ parallelism: 3, iterableField: 'seen' }), each()], over([1, 2, 3]))
    expect(api.mostAtOnce).toBe(1)
  })

  test('nests, with or without a request of its own', async () => {
    const inner = each({
      iterableField: 'parts',
      iteratorExtractor: [json({ part: '/n' })],
      path: '/item/{%id%}/{%part%}',
    })
    const onEach = [get('/parts/{%id%}', { extractor: [json({ parts: '/parts' })] }), inner]
    const { urls } = await runBoth(
      () => ({ parts: [{ n: 'x' }, { n: 'y' }] }),
      [each({ path: undefined, onEach })],
      over([1, 2]),
    )
    expect(urls).toEqual(['/parts/1', '/item/1/x', '/item/1/y', '/parts/2', '/item/2/x', '/item/2/y'])
  })

  test('iterator extractors may work on one variable in turn', async () => {
    const iteratorExtractor = [...asItem('id'), extractor('substr', { fromStateVar: 'id', start: 1, assign: 'id' })]
    expect((await runBoth(() => ({}), [each({ iteratorExtractor })], over(['#a', '#b']))).urls).toEqual([
      '/item/a',
      '/item/b',
    ])
  })

  test('fails on an object in a path, and on more than 50 items', async () => {
    expect(await failureOf(runBoth(slow, [each()], over([{ a: 1 }])))).toMatch(
      /^sync.yaml:\d+: .*cannot be part of a path/,
    )
    expect(await failureOf(runBoth(slow, [each()], over(Array(51).fill(2))))).toMatch(/limit of 50/)
  })
})

describe('dates and times', () => {
  const dated = (more, type = 'date') =>
    call(`increasing-${type}-param`, {
      path: '/{%d%}',
      paramToIncrease: 'd',
      increaseBy: 'P1D',
      format: 'yyyyMMdd',
      ...more,
    })
  const sent = async (...args) => (await runBoth(() => ({}), [dated(...args)])).urls.map((url) => url.slice(1))

  test.each([
    [{ initValue: 20240228, stopValue: 20240301 }, ['20240228', '20240229', '20240301']],
    [{ initValue: 20240131, stopValue: 20240331, increaseBy: 'P1M' }, ['20240131', '20240229', '20240329']],
    [{ initValue: '01Jan24', stopValue: '10Jan24', increaseBy: 'P1W', format: 'ddMMMyy' }, ['01Jan24', '08Jan24']],
    [{ initValue: 20240305, stopValue: 20240301 }, ['20240305']],
    [{ initValue: 20240305, stopValue: 20240301, checkConditionFirst: true }, []],
  ])('%o', async (more, days) => {
    expect(await sent(more)).toEqual(days)
  })

  test('times keep their offset', async () => {
    const more = {
      initValue: '2024-03-31T00:00+01:00',
      stopValue: '2024-03-31T02:00Z',
      increaseBy: 'PT90M',
      format: "yyyy-MM-dd'T'HH:mmXXX",
    }
    expect(await sent(more, 'time')).toEqual(['00:00', '01:30', '03:00'].map((time) => `2024-03-31T${time}+01:00`))
  })

  const clock = (more) => ({ type: 'magritte-rest-datetime-expression', formatString: 'yyyyMMdd', ...more })
  const follow = [extractor('string', { fromStateVar: 'd', var: 'since' })]
  const daily = dated({ initValue: '{%since%}', stopValue: '{%stop%}', checkConditionFirst: true, extractor: follow })
  const until = (stop, since) => ({ sync: { incrementalStateVars: { since }, initialStateVars: { stop } } })

  test.each([
    ['is saved one step on', { offset: '-P1D' }, '20240308', ['/20240308', '/20240309'], '20240310'],
    ['stays on a day that is not over', {}, '20240309', ['/20240309', '/20240310'], '20240310'],
    ['goes by the time zone of the stop', { timezone: 'America/Chicago' }, '20240309', ['/20240309'], '20240309'],
    ['stays when there is nothing to fetch', { offset: '-P1D' }, '20240310', [], '20240310'],
  ])('the checkpoint %s', async (_, stop, since, urls, saved) => {
    const result = await runBoth(() => ({}), [daily], until(clock(stop), since))
    expect([result.urls, result.state.since]).toEqual([urls, saved])
  })

  test("the loop's own variable may be the saved one", async () => {
    const own = dated({ initValue: '{%d%}', stopValue: '20240302' })
    const { urls, state } = await runBoth(() => ({}), [own], { sync: { incrementalStateVars: { d: 20240301 } } })
    expect([urls, state.d]).toEqual([['/20240301', '/20240302'], '20240303'])
  })

  test('a step of time that is not over is fetched again', async () => {
    const format = 'yyyyMMddHH'
    const hourly = { ...daily, type: 'magritte-increasing-time-param-call', increaseBy: 'PT2H', format }
    const { urls, state } = await runBoth(() => ({}), [hourly], until(clock({ formatString: format }), '2024031000'))
    expect([urls, state.since]).toEqual([['/2024031000', '/2024031002'], '2024031002'])
  })

  test('a later call sees the last day that was sent', async () => {
    const { urls, state } = await runBoth(() => ({}), [daily, get('/done/{%since%}')], until('20240302', '20240302'))
    expect([urls, state.since]).toEqual([['/20240302', '/done/20240302'], '20240303'])
  })

  test.each([
    [clock({ formatString: undefined }), '2024-03-10T03:00:00Z'],
    [clock({ formatString: undefined, timezone: 'Asia/Tokyo' }), '2024-03-10T12:00:00+09:00'],
    [clock({ formatString: 'EEE, d MMM HH:mm', offset: 'PT-3H30M', timezone: 'UTC' }), 'Sun, 10 Mar 00:30'],
    [clock({ formatString: 'dd HH', offset: ['P1D', 'PT1H'], timezone: 'America/Chicago' }), '10 23'],
    [clock({ formatString: "YYYY-'W'ww-e, D, Q" }), '2024-W11-1, 70, 1'],
    [clock({ formatString: 'yyyy-MM-dd hh:mm:ss.SSS a Z' }), '2024-03-10 03:00:00.000 AM +0000'],
    [clock({ formatString: 'HH:mm[:ss] VV', timezone: 'Europe/Paris' }), '04:00:00 Europe/Paris'],
    [clock({ formatString: 'EEEE MMMM d HH:mm', timezone: 'Europe/Paris' }), 'Sunday March 10 04:00'],
    [clock({ formatString: 'EEE, dd MMM yyyy HH:mm:ss zzz', timezone: 'GMT' }), 'Sun, 10 Mar 2024 03:00:00 GMT'],
    [clock({ formatString: 'HH', timezone: 'GMT+2' }), '05'],
    [{ type: 'magritte-rest-literal-expression', literalValue: 270 }, '270'],
    [{ type: 'magritte-rest-literal-expression', literalValue: ["it's", 2] }, '["it\'s",2]'],
  ])('the expression %j', async (x, text) => {
    const { requests } = await runBoth(() => ({}), [get('/', { parameters: { x: '{%x%}', y: x } })], {
      sync: { initialStateVars: { x } },
    })
    expect(requests[0].query).toEqual({ x: text, y: text })
  })
})
