import { randomUUID } from 'node:crypto'
import { expect, onTestFinished, test, vi } from 'vitest'
import { answer, serve } from '../../../test/api'
import { failureOf, ITEMS, idsTo, load, PAGED, pageOf, REFUSED } from '../../../test/auth'
import { memoryCommons } from '../../../test/commons'
import { runInMemory, sourceOf } from '../../../test/engine'

/** Signing in takes a ticket from /start. A session ends after `uses` requests. */
async function serveLogin(uses = 1000) {
  const sessions = new Map()
  const api = await serve((seen) => {
    const { path, headers, body } = seen
    if (path === '/start') return { ticket: 'ticket-1' }
    if (path === '/login') {
      if (body !== 'ticket=ticket-1&password=sesame') return REFUSED
      const session = `session-${randomUUID()}`
      sessions.set(session, 0)
      return { session }
    }
    const session = headers['x-session']
    if (!(sessions.get(session) < uses)) return REFUSED
    sessions.set(session, sessions.get(session) + 1)
    return path === '/items' ? pageOf(seen) : answer(404, { session })
  })
  return { ...api, sessions }
}

function settingsOf({ password = 'sesame', connection = undefined, ...more } = {}) {
  const calls = [
    { connection, path: '/start', extract: { ticket: '/ticket' } },
    { connection, path: '/login', form: { ticket: '{{ vars.ticket }}', password }, extract: { session: '/session' } },
  ]
  return { auth: { type: 'login', calls, ...more }, headers: { 'X-Session': '{{ vars.session }}' }, query: { v: 2 } }
}

test("several calls sign in once, without the connection's headers and query", async () => {
  const api = await serveLogin()
  const { tables } = await runInMemory(sourceOf(api.url, PAGED, settingsOf()))
  expect(tables.items).toHaveLength(20)
  expect(api.sessions.size).toBe(1)
  expect(api.requests.slice(0, 3).map(({ url, headers }) => [url, 'x-session' in headers])).toEqual([
    ['/start', false],
    ['/login', false],
    [expect.stringContaining('v=2'), true],
  ])
})

test('a wrong password fails at the login call', async () => {
  const { url } = await serveLogin()
  const failure = await failureOf(runInMemory(sourceOf(url, ITEMS, settingsOf({ password: 'wrong' }))))
  expect(failure).toMatch(/POST \S+\/login answered 401/)
})

test('what was extracted is masked', async () => {
  const { url } = await serveLogin()
  expect(await failureOf(runInMemory(sourceOf(url, { path: '/missing' }, settingsOf())))).toContain(
    '"session":"••••••"',
  )
})

test('a session that was not found where expected is masked too', async () => {
  const api = await serve(() => ({ data: { sessionId: 'zz9-session' } }))
  const failure = await failureOf(load(api.url, { type: 'login', calls: [{ path: '/login', extract: { id: '/id' } }] }))
  expect(failure).toMatch(/Nothing was found for vars.id.*"sessionId":"•/s)
})

test('a 401 signs in again', async () => {
  const api = await serveLogin(9)
  const { tables } = await runInMemory(sourceOf(api.url, PAGED, settingsOf()))
  expect(tables.items.map(({ id }) => Number(id))).toEqual(idsTo(20))
  expect(api.sessions.size).toBeGreaterThanOrEqual(3)
  expect(api.sessions.size).toBeLessThanOrEqual(4)
})

test('expiresAfter keeps a session for that long', async () => {
  const api = await serveLogin()
  const inputs = { commons: memoryCommons() }
  const run = () => runInMemory(sourceOf(api.url, ITEMS, settingsOf({ expiresAfter: '10m' })), inputs)
  await run()
  await run()
  expect(api.sessions.size).toBe(1)
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 600_000 })
  onTestFinished(() => vi.useRealTimers())
  await run()
  expect(api.sessions.size).toBe(2)
})

test('the calls may use another connection, with its own auth', async () => {
  const portal = await serveLogin()
  const api = await serve((seen) => (portal.sessions.has(seen.headers['x-session']) ? pageOf(seen) : REFUSED))
  const connections = { portal: { url: portal.url, auth: { type: 'bearer', token: 'portal-token' } } }
  const { tables } = await runInMemory(
    sourceOf(api.url, ITEMS, { ...settingsOf({ connection: 'portal' }), connections }),
  )
  expect(tables.items).toHaveLength(1)
  expect(portal.requests[1].headers.authorization).toBe('Bearer portal-token')
  expect(api.requests[0].headers.authorization).toBeUndefined()
})

test('cookies set on the way through a redirect make the session', async () => {
  const api = await serve(({ path, headers: { cookie } }) => {
    if (path === '/login') return answer(302, '', { location: '/home', 'set-cookie': 'sid=zz9-session; HttpOnly' })
    if (path === '/home' && cookie === 'sid=zz9-session')
      return answer(200, '<html>Welcome</html>', { 'content-type': 'text/html', 'set-cookie': 'csrf=abc' })
    if (cookie !== 'sid=zz9-session; csrf=abc') return REFUSED
    return path === '/items' ? [{ id: 1 }] : answer(404, { cookie })
  })
  const auth = { type: 'login', calls: [{ path: '/login', form: { user: 'ann' } }] }
  expect(await load(api.url, auth)).toEqual([1])
  expect(await failureOf(load(api.url, auth, { path: '/missing' }))).toContain('sid=••••••')
})
