import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Answer, answer, serve } from '../../../test/api'
import { memoryCommons } from '../../../test/commons'
import { runInMemory, sourceOf } from '../../../test/engine'
import { failureOf, ITEMS, load } from '../../../test/load'
import { Context } from '../context'
import { runCalls } from '../run-calls'

const hangUp = new Answer((response) => response.destroy())
const firstThenRows = (first: unknown) => serve(({ number }) => (number === 1 ? first : [{ id: 1 }]))
const gapOf = ({ requests: [first, second] }) => second.time - first.time

describe('a passing fault', () => {
  test.each([answer(408), answer(429), answer(500), answer(503), answer(200, '[{"id":'), hangUp])(
    'is tried again (%#)',
    async (fault) => {
      expect(await load((await firstThenRows(fault)).url)).toMatchObject({ ids: [1], retries: 1 })
    },
  )

  test('is given up after "retries", and a lasting one at once', async () => {
    const api = await serve(({ path }) => answer(path === '/items' ? 502 : 404, 'no luck'))
    expect(await failureOf(load(api.url, { retries: 1 }))).toMatch(/502.*no luck.*tried 2 times/s)
    expect(await failureOf(load(api.url, {}, { path: '/other' }))).toMatch(/404/)
    expect(api.requests).toHaveLength(3)
  })
})

describe('a wait that the API asks for', () => {
  const HOUR = 3_600_000
  const inAnHour = () => Date.now() + HOUR
  const spent = { 'x-ratelimit-remaining': 0 }

  test.each([
    ['Retry-After in seconds', () => answer(429, '', { 'retry-after': 3600 })],
    ['Retry-After as a date', () => answer(503, '', { 'retry-after': new Date(inAnHour()).toUTCString() })],
    [
      'a date on a clock that is a day behind',
      () =>
        answer(429, '', {
          date: new Date(Date.now() - 24 * HOUR).toUTCString(),
          'retry-after': new Date(Date.now() - 23 * HOUR).toUTCString(),
        }),
    ],
    ['a reset as a Unix time', () => answer(403, '', { ...spent, 'x-ratelimit-reset': Math.round(inAnHour() / 1000) })],
    ['a reset in milliseconds', () => answer(429, '', { 'x-rate-limit-reset': inAnHour() })],
    ['the RateLimit header', () => answer(429, '', { ratelimit: '"default";r=0;t=3600' })],
    ['a quota spent by a success', () => answer(200, [], { ...spent, 'ratelimit-reset': 3600 })],
  ])('by %s shows in the progress, and can be cancelled', async (_, reply) => {
    const api = await serve(reply)
    const cancel = new AbortController()
    const file = sourceOf(api.url, [{ path: '/first' }, { path: '/second' }])
    const context = new Context(
      file,
      { sync: 'main' },
      { secrets: {}, commons: memoryCommons(), signal: cancel.signal },
    )
    const running = failureOf(context.guard(() => runCalls(context, 'main', undefined as never)))
    const { until } = await vi.waitUntil(() => context.tally.progress('fetching').waiting, {
      timeout: 10_000,
      interval: 5,
    })
    expect(Math.abs(Date.parse(until) - inAnHour())).toBeLessThan(60_000)
    cancel.abort()
    expect(await running).toMatch(/Cancelled/)
    expect(api.requests).toHaveLength(1)
  })

  test.each([
    ['RFC 850', (_, day, month, year, time) => `Sunday, ${day}-${month}-${year.slice(2)} ${time} GMT`],
    ['asctime', (name, day, month, year, time) => `${name} ${month} ${day} ${time} ${year}`],
    ['ISO 8601 with no zone', (...parts) => new Date(parts.join(' ')).toISOString().slice(0, 19)],
  ])('by a date in %s is kept, whatever the time zone', async (_, spell) => {
    vi.stubEnv('TZ', 'Asia/Tokyo')
    onTestFinished(() => vi.unstubAllEnvs())
    const date = () => spell(...new Date(Date.now() + 2000).toUTCString().split(/,? /))
    const api = await serve(({ number }) => (number === 1 ? answer(429, '', { 'retry-after': date() }) : []))
    await load(api.url)
    expect(gapOf(api)).toBeGreaterThan(900)
  })

  test('is kept, and uses no retry', async () => {
    const api = await firstThenRows(answer(429, '', { 'retry-after': 0.4 }))
    await load(api.url, { retries: 0 })
    expect(gapOf(api)).toBeGreaterThanOrEqual(400)
  })

  test('is not read from a reset header while there is quota left', async () => {
    const api = await firstThenRows(answer(429, '', { 'x-ratelimit-remaining': 7, 'x-ratelimit-reset': 3600 }))
    expect((await load(api.url)).ids).toEqual([1])
  })

  test('fails the run if it is longer than a day', async () => {
    const api = await firstThenRows(answer(429, '', { 'retry-after': 7 * 86_400 }))
    expect(await failureOf(load(api.url))).toMatch(/would have to wait/)
  })
})

describe('rules', () => {
  const busy = "response.body.state = 'busy'"

  test('are tried in order: retryIf, ignoreIf, failIf', async () => {
    const run = async (rules) => load((await firstThenRows({ state: 'busy' })).url, {}, rules)
    expect((await run({ retryIf: busy, ignoreIf: busy, failIf: busy })).ids).toEqual([1])
    expect((await run({ ignoreIf: busy, failIf: busy })).ids).toEqual([])
    expect(await failureOf(run({ failIf: busy }))).toMatch(/"failIf" is true.*busy/s)
  })

  test("of a call win over the connection's", async () => {
    const { url } = await serve(() => answer(404, 'gone'))
    expect((await load(url, { ignore: [404] })).ids).toEqual([])
    expect(await failureOf(load(url, { ignore: [404] }, { ignore: [410] }))).toMatch(/404/)
  })

  test('retryAfter reads the wait from a body', async () => {
    const api = await firstThenRows({ wait: 0.4 })
    expect((await load(api.url, { retries: 0, retryAfter: 'response.body.wait' })).ids).toEqual([1])
    expect(gapOf(api)).toBeGreaterThanOrEqual(400)
  })

  test('delay spaces the pages of a call', async () => {
    const api = await serve(({ query }) => [{ id: Number(query.page) }])
    await load(api.url, {}, { delay: '150ms', paginate: { type: 'page', param: 'page', end: 3 } })
    expect(gapOf(api)).toBeGreaterThanOrEqual(150)
    expect(api.mostAtOnce).toBe(1)
  })
})

describe('a POST with side effects', () => {
  const post = (url: string, call = {}) => runInMemory(sourceOf(url, { method: 'POST', path: '/jobs', ...call }))

  test.each([answer(500), answer(503, '', { 'retry-after': 0 }), hangUp, new Answer(() => {})])(
    'is not sent twice (%#)',
    async (fault) => {
      const api = await firstThenRows(fault)
      expect(await failureOf(post(api.url, { timeout: '500ms' }))).toMatch(/not sent again/)
      expect(api.requests).toHaveLength(1)
    },
  )

  test('is not sent twice if only the page that it redirects to fails', async () => {
    const down = await serve(() => [])
    const busy = await serve(() => answer(429))
    const api = await serve(({ query }) => answer(303, '', { location: query.to }))
    down.server.close()
    for (const { url } of [down, busy])
      expect(await failureOf(post(api.url, { query: { to: url } }))).toMatch(/not sent again/)
    expect(api.requests).toHaveLength(2)
  })

  test.each([
    ['after a 429', 429, {}],
    ['if it sets retries', 500, { retries: 1 }],
    ['if it loads records', 500, ITEMS],
  ])('is sent again %s', async (_, status, call) => {
    expect(await post((await firstThenRows(answer(status))).url, call)).toMatchObject({ requests: 2 })
  })
})

test("a sign-in that cannot be reached uses its own retries, not the request's as well", async () => {
  const api = await serve(() => new Answer((response) => response.destroy()))
  const auth = { type: 'oauth2', grant: 'client_credentials', tokenUrl: '/token', clientId: 'c' }
  await expect(runInMemory(sourceOf(api.url, { table: 'items' }, { auth, retries: 1 }))).rejects.toThrow(/broke/)
  expect(api.requests.map(({ path }) => path)).toEqual(['/token', '/token'])
})

test('what an expression makes of a secret and the page is masked', async () => {
  const api = await serve(({ query }) => answer(400, { error: `bad ${query.sig}` }))
  const call = { query: { sig: '{{ $uppercase(secrets.key) & page }}' }, paginate: { type: 'page' }, table: 'items' }
  const error = await runInMemory(sourceOf(api.url, call), { secrets: { key: 'hunter-two' } }).catch((error) => error)
  expect(api.requests[0].query.sig).toBe('HUNTER-TWO1')
  expect(error.message).toMatch(/bad ••••••/)
  expect(error.message).not.toMatch(/hunter/i)
})
