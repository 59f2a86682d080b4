import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { answer } from '../../test/api'
import { failureOf, ITEMS, load } from '../../test/auth'
import { createTestDatabase } from '../../test/database'
import { sourceOf } from '../../test/engine'
import { serveOAuth } from '../../test/oauth-server'
import { previewSync } from '../engine/preview'
import { testConnection } from '../engine/test-connection'
import { databaseCommons } from './commons'

let database: Awaited<ReturnType<typeof createTestDatabase>>
beforeAll(async () => {
  database = await createTestDatabase()
})
afterAll(() => database.close())

/** New for each run, as in another process: only the database is shared. */
const inputsOf = (more = {}) => ({ secrets: {}, commons: databaseCommons(async () => database.pool), ...more })

async function setUp(habits = {}) {
  const api = await serveOAuth(habits)
  const auth = api.auth('refresh_token', { refreshToken: 'first-refresh-token' })
  const run = (change = {}, call = ITEMS, more = {}) => load(api.url, { ...auth, ...change }, call, inputsOf(more))
  /** The configured token is used up, so only the rotated one can pass this. */
  async function expectRotatedTokenKept(change = {}) {
    expect(api.refresh.has('first-refresh-token')).toBe(false)
    api.access.clear()
    expect(await run(change)).toEqual([1])
  }
  return { api, run, expectRotatedTokenKept, file: sourceOf(api.url, ITEMS, { auth }) }
}

test('one renewal serves separate runs at once, at the start and after a 401', async () => {
  const { api, run } = await setUp({ beforeAnswer: () => sleep(150) })
  for (const renewals of [1, 2]) {
    expect(await Promise.all([run(), run(), run()])).toEqual([[1], [1], [1]])
    expect(api.grants).toHaveLength(renewals)
    api.access.clear()
  }
})

test('a rotated refresh token survives a failed run', async () => {
  const { run, expectRotatedTokenKept } = await setUp()
  expect(await failureOf(run({}, { path: '/missing' }))).toMatch(/404/)
  await expectRotatedTokenKept()
})

test('it survives a run that is cancelled while the answer is on its way', async () => {
  const stop = new AbortController()
  const beforeAnswer = () => {
    stop.abort()
    return sleep(100)
  }
  const { run, expectRotatedTokenKept } = await setUp({ beforeAnswer })
  expect(await failureOf(run({}, ITEMS, { signal: stop.signal }))).toMatch(/Cancelled/)
  await expectRotatedTokenKept()
})

test('it survives a preview and a test of the connection', async () => {
  const { api, file, expectRotatedTokenKept } = await setUp()
  expect((await previewSync(file, 'main', inputsOf())).tables[0].rows).toHaveLength(1)
  api.access.clear()
  expect((await testConnection(file, inputsOf())).ok).toBe(true)
  await expectRotatedTokenKept()
  expect(api.grants).toHaveLength(3)
})

test.each([
  ['/wrong', '/access_token', (tokens) => tokens],
  ['/access_token', '/data/access_token', (data) => ({ data })],
])('it survives the tokenPath %s where %s is right', async (wrong, right, shape) => {
  const { run, expectRotatedTokenKept } = await setUp({ shape })
  const failure = await failureOf(run({ tokenPath: wrong }))
  expect(failure).toMatch(/has no token at/)
  expect(failure).not.toMatch(/(access|refresh)-\w/)
  await expectRotatedTokenKept({ tokenPath: right })
})

test('it survives an answer that is a form and not JSON', async () => {
  const asForm = (tokens) =>
    answer(200, String(new URLSearchParams(tokens)), { 'content-type': 'application/x-www-form-urlencoded' })
  const { run, expectRotatedTokenKept } = await setUp({ shape: asForm })
  expect(await run()).toEqual([1])
  await expectRotatedTokenKept()
})

test('a changed configured token wins over the rotated one', async () => {
  const { api, run } = await setUp()
  await run()
  api.refresh.add('second-refresh-token')
  await run({ refreshToken: 'second-refresh-token' })
  expect(api.grants.map((form) => form.get('refresh_token'))).toEqual(['first-refresh-token', 'second-refresh-token'])
})

test('the table holds nothing readable, and no lock is left', async () => {
  const { api, run } = await setUp()
  await run()
  const { rows } = await database.pool.query('SELECT * FROM _inlet.tokens')
  expect(rows.length).toBeGreaterThan(0)
  const decoded = rows.flatMap(({ ciphertext }) =>
    (ciphertext ?? '').split(/[^\w+/-]/).map((part) => Buffer.from(part, 'base64')),
  )
  const text = JSON.stringify(rows) + decoded.join()
  for (const secret of [...api.access, ...api.refresh, 'first-refresh-token', 'zz9']) expect(text).not.toContain(secret)
  expect(rows.filter(({ locked_by }) => locked_by)).toEqual([])
})

test('the lock of a worker that died lapses', async () => {
  const { commons } = inputsOf()
  await commons.withToken('lapsed', (_, save) => save('kept'))
  await database.pool.query("UPDATE _inlet.tokens SET locked_by = 'gone', locked_until = now() WHERE id = 'lapsed'")
  expect(await commons.withToken('lapsed', async (stored) => stored)).toBe('kept')
})

test('rate slots are shared', async () => {
  const waits = await Promise.all([1, 2, 3].map(() => inputsOf().commons.takeSlot('shop', 2, 60_000)))
  expect(waits.filter((wait) => wait === 0)).toHaveLength(2)
})
