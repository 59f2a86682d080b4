import pg from 'pg'
import { describe, expect, test, vi } from 'vitest'
import { Answer, answer, numbered } from '../../test/api'
import { BY_CURSOR, day, pageOf, useSyncs } from '../../test/syncs'
import { limits } from '../engine/decode/limits'

const newSync = useSyncs()

const ITEMS = { ...BY_CURSOR, table: { name: 'items', write: 'append' } }
const ids = (to) =>
  numbered(1, to)
    .map(({ id }) => id)
    .join()
const WAIT = { timeout: 30_000 }

/** A sync whose first run has met a 503 at the first request for which `breaksAt` holds. */
async function interrupted(calls, handler, breaksAt, settings = {}, options = {}) {
  let isBroken = true
  const sync = await newSync(calls, (request) => (isBroken && breaksAt(request) ? answer(503) : handler(request)), {
    concurrency: 1,
    ...settings,
  })
  await expect(sync.run(options)).rejects.toThrow('503')
  isBroken = false
  return sync
}
const tenItems = (request) => pageOf(numbered(1, 10), request, 2)
const atPage3 = ({ query }) => query.page === '3'
const stagesOf = (sync) =>
  sync.rows(
    `SELECT relname FROM pg_class, _inlet.syncs WHERE source = '${sync.name}' AND starts_with(relname, 'stage_' || id || '_')`,
  )

describe('a run carries on', () => {
  const list = numbered(1, 10)
  const linked = (request) => {
    const { data, next } = pageOf(list, request, 2)
    return answer(200, { data, url: next && `?page=${next}` }, next ? { link: `<?page=${next}>; rel="next"` } : {})
  }
  const byOffset = ({ query }) => ({ data: list.slice(+query.page, +query.page + 3), total: 10 })
  test.each([
    [BY_CURSOR.paginate, tenItems, '3', '2'],
    [{ type: 'page', param: 'page', start: 0 }, tenItems, '3', '2'],
    [{ type: 'next-url', from: '/url' }, linked, '3', '2'],
    [{ type: 'link-header' }, linked, '3', '2'],
    [{ type: 'offset', param: 'page', total: '/total' }, byOffset, '9', '6'],
    [{ type: 'offset', param: 'page', total: '/total', overlap: 1 }, byOffset, '6', '4'],
  ])('from its last page under %j', async (paginate, handler, broken, first) => {
    const sync = await interrupted({ ...ITEMS, paginate }, handler, ({ query }) => query.page === broken)
    const { resumedRows, walks } = await sync.run()
    expect(resumedRows).toBeGreaterThan(5)
    expect([sync.api.requests[0].query.page, walks[0].records]).toEqual([first, 10])
    expect([await sync.ids(), await stagesOf(sync)]).toEqual([ids(10), []])
  })

  test('in the middle of a page whose records have child calls', async () => {
    const calls = [{ path: '/notes', query: { of: '{{ parent.id }}' }, table: 'notes' }]
    const sync = await interrupted(
      { table: { name: 'items', key: ['id'] }, calls },
      ({ query }) => (query.of ? [{ id: Number(query.of) }] : numbered(1, 40)),
      ({ query }) => query.of === '35',
    )
    expect((await sync.sent('of')).length).toBe(8)
    expect([await sync.ids(), await sync.ids('notes')]).toEqual([ids(40), ids(40)])
    expect(await sync.rows('SELECT count(*) FROM shop.notes WHERE id = _parent_id')).toEqual(['40'])
  })

  test('after a page that was streamed', async () => {
    const padding = 'x'.repeat(limits.batch / 10)
    const perPage = Math.ceil(limits.inMemory / padding.length) + 1
    const large = numbered(1, 3 * perPage).map((record) => ({ ...record, padding }))
    const table = { ...ITEMS.table, drop: ['/padding'] }
    const sync = await interrupted(
      { ...ITEMS, table },
      (request) => pageOf(large, request, perPage),
      ({ query }) => query.page === '2',
    )
    expect((await sync.run()).resumedRows).toBe(2 * perPage)
    expect(await sync.ids()).toBe(ids(large.length))
  })

  test('within an item and a window, with the positions and partitions so far', async () => {
    const call = {
      ...BY_CURSOR,
      forEach: { list: [10, 20] },
      query: { shop: '{{ item }}', since: '{{ window.start }}' },
      incremental: { field: '/at', initial: day(1), window: 'P2D' },
      table: { name: 'items', partition: { shop: '{{ item }}' }, write: 'replace' },
    }
    const handler = (request) => {
      const start = Number(request.query.since.slice(8, 10))
      const records = [start + 1, start].map((n) => ({ id: Number(request.query.shop) + n, at: day(n) }))
      return pageOf(records, request, 1)
    }
    const options = { time: new Date(day(5)) }
    const breaksAt = ({ query }) => query.shop === '20' && query.since === day(3) && query.page
    const sync = await interrupted(call, handler, breaksAt, {}, options)
    expect(await sync.sent('shop', options)).toEqual(['20', '20'])
    expect(await sync.ids()).toBe('11,12,13,14,21,22,23,24')
    expect((await sync.sent('since', options)).filter((since) => since !== day(4))).toEqual([])
  })

  test('with what it had collected, once, and the fields that were only ever null', async () => {
    const calls = [
      { ...ITEMS, extract: { ids: { path: '/data/*/id', collect: 'append' } } },
      { forEach: { list: '{{ vars.ids }}' }, path: '/more', query: { of: '{{ item }}' }, table: 'more' },
    ]
    const handler = (request) =>
      request.query.of
        ? { id: Number(request.query.of) }
        : pageOf([{ id: 1, note: null }, ...numbered(2, 10)], request, 2)
    const sync = await interrupted(calls, handler, atPage3)
    expect((await sync.run()).resumedRows).toBe(6)
    expect([await sync.ids('more'), await sync.rows('SELECT DISTINCT note FROM shop.items')]).toEqual([
      ids(10),
      ['NULL'],
    ])
  })

  test('from a checkpoint that shows no secret', async () => {
    const options = { secrets: { key: 'a-long-secret' } }
    const call = { ...ITEMS, paginate: { type: 'next-url', from: '/url' } }
    const handler = (request) => {
      const { data, next } = tenItems(request)
      return { data, url: next && `?page=${next}&key=a-long-secret` }
    }
    const sync = await interrupted(call, handler, atPage3, { query: { key: '{{ secrets.key }}' } }, options)
    expect(await sync.rows(`SELECT checkpoint ~ 'secret' FROM _inlet.syncs WHERE source = '${sync.name}'`)).toEqual([
      'f',
    ])
    expect((await sync.run(options)).resumedRows).toBe(6)
  })
})

describe('a run starts over, and says why', () => {
  const changes = {
    'its definition': (sync) => void Object.assign(sync, { calls: { ...ITEMS, query: { more: 1 } } }),
    parameters: () => ({ params: { region: 'eu' } }),
    'an hour ago': () =>
      void vi.spyOn(Date, 'now').mockImplementation(() => performance.timeOrigin + performance.now() + 3_601_000),
    'has changed since': (_, list) => void list.shift(),
    'no longer gives the page': (_, list) => void Object.assign(list, { refusals: 1 }),
    'staged rows are gone': async (sync) => void (await sync.sql(`DROP TABLE _inlet.${(await stagesOf(sync))[0]}`)),
  }
  test.each(Object.keys(changes))('%s', async (reason) => {
    const list = numbered(1, 10)
    const sync = await interrupted(
      ITEMS,
      (request) => (list.refusals-- > 0 ? answer(400) : pageOf(list, request, 2)),
      atPage3,
    )
    const { resumedRows, warnings } = await sync
      .run(await changes[reason](sync, list))
      .finally(() => vi.restoreAllMocks())
    expect([resumedRows, warnings]).toEqual([undefined, [expect.stringContaining(reason)]])
    expect([await sync.ids(), await stagesOf(sync)]).toEqual([list.map(({ id }) => id).join(), []])
  })

  test('side effects', async () => {
    const calls = [{ method: 'POST', path: '/start' }, ITEMS]
    const sync = await interrupted(calls, tenItems, atPage3)
    expect((await sync.run()).resumedRows).toBeUndefined()
    expect([sync.api.requests.length, await sync.ids()]).toEqual([6, ids(10)])
  })
})

test('a lasting fault leaves nothing to resume from', async () => {
  let status = 400
  const sync = await newSync(ITEMS, (request) => (atPage3(request) && status ? answer(status) : tenItems(request)))
  await expect(sync.run()).rejects.toThrow('400')
  expect(await stagesOf(sync)).toEqual([])
  status = 0
  expect((await sync.run()).resumedRows).toBeUndefined()
})

test('a run that was taken for dead and wakes up publishes nothing, and harms nothing', async () => {
  let wake
  const sync = await newSync(ITEMS, (request) =>
    atPage3(request) && !wake
      ? new Answer((response) => {
          wake = () => answer(200, tenItems(request)).send(response)
        })
      : tenItems(request),
  )
  const sleeper = sync.run().catch((error) => error)
  const own = `_inlet.syncs WHERE source = '${sync.name}'`
  await expect.poll(() => sync.rows(`SELECT checkpoint IS NOT NULL FROM ${own}`).catch(() => []), WAIT).toEqual(['t'])
  await expect(sync.run()).rejects.toThrow('already running')
  const takeOver = async () => {
    await sync.sql(`UPDATE ${own.replace('WHERE', "SET heartbeat_at = '2000-01-01' WHERE")}`)
    return sync.run()
  }
  expect((await vi.waitFor(takeOver, WAIT)).resumedRows).toBeGreaterThan(0)
  wake()
  expect((await sleeper).message).toContain('another took over')
  expect([await sync.ids(), await stagesOf(sync)]).toEqual([ids(10), []])
})

test.each([true, false])(
  'a run whose connection breaks on COMMIT finds out that it went through: %s',
  async (arrives) => {
    const sync = await newSync(ITEMS, tenItems)
    const { query } = pg.Client.prototype
    let isPublishing = false
    const spy = vi.spyOn(pg.Client.prototype, 'query').mockImplementation(function (text, ...rest) {
      isPublishing ||= String(text).startsWith('DROP TABLE')
      if (text !== 'COMMIT' || !isPublishing) return query.call(this, text, ...rest)
      spy.mockRestore()
      return query.call(this, arrives ? text : 'SELECT').then(() => Promise.reject(new Error('Connection terminated')))
    })
    if (!arrives) await expect(sync.run()).rejects.toThrow('Connection terminated')
    await sync.run()
    expect(await sync.ids()).toBe(ids(10))
  },
)
