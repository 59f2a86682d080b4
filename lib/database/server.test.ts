import { once } from 'node:events'
import { createServer } from 'node:net'
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { createTestDatabase } from '../../test/database'
import { formatProblem, toProblem } from '../model/errors'
import { explainDatabaseError } from '../warehouse/sql'
import { openDatabase } from './open'
import { serverPool } from './server'

let database
beforeAll(async () => {
  database = await createTestDatabase()
})
afterAll(() => database.close())
afterEach(() => vi.unstubAllEnvs())

function open(url) {
  vi.stubEnv('DATABASE_URL', String(url))
  return openDatabase()
}
const changed = (parts) => Object.assign(new URL(database.url), parts)

async function refusal(url) {
  const problem = await open(url).then(() => expect.unreachable(), toProblem)
  expect(problem).toMatchObject({ code: 'database', fix: expect.any(String) })
  expect(formatProblem(problem)).not.toContain('sesame')
  return problem.message
}

test('the session is in UTC, whatever the URL asks for', async () => {
  const opened = await open(changed({ search: 'options=-c%20timezone%3DAsia/Tokyo' }))
  expect(opened.embedded).toBe(false)
  expect((await opened.pool.query('SHOW timezone')).rows).toEqual([{ TimeZone: 'UTC' }])
  await opened.close()
})

test.each([
  'sesame',
  'mysql://me:sesame@127.0.0.1/shop',
  'postgres://me:sesame@127.0.0.1:port/shop',
  'postgres://me:12/sesame@127.0.0.1/shop',
  'postgres://me:12?sesame@127.0.0.1/shop',
  'postgres://me:12#sesame@127.0.0.1/shop',
])('%s is not a Postgres URL', async (url) => {
  expect(await refusal(url)).toContain('not a Postgres URL')
})

test('a refused connection', async () => {
  const closed = createServer().listen(0, '127.0.0.1')
  await once(closed, 'listening')
  const { port } = closed.address()
  await once(closed.close(), 'close')
  expect(await refusal(changed({ port, password: 'sesame' }))).toContain(`${port} refused the connection`)
})

test('a wrong password', async () => {
  expect(await refusal(changed({ password: 'sesame' }))).toContain('password authentication failed')
})

test.runIf(process.env.TEST_DATABASE_URL)('a missing database', async () => {
  expect(await refusal(changed({ pathname: 'absent' }))).toContain('no database "absent"')
})

test.runIf(process.env.TEST_DATABASE_URL)('losing an idle connection is harmless', async () => {
  const opened = await open(database.url)
  const [{ pid }] = (await opened.pool.query('SELECT pg_backend_pid() AS pid')).rows
  await database.pool.query('SELECT pg_terminate_backend($1)', [pid])
  await expect.poll(() => opened.pool.totalCount, { timeout: 10_000 }).toBe(0)
  expect((await opened.pool.query('SELECT 1')).rowCount).toBe(1)
  await opened.close()
})

test("the session has the settings that Inlet relies on, whatever the server's own", async () => {
  const options =
    '-c datestyle=SQL,DMY -c default_transaction_isolation=serializable -c standard_conforming_strings=off'
  const opened = await open(changed({ search: `options=${encodeURIComponent(options)}` }))
  const { rows } = await opened.pool.query(
    "SELECT timestamptz '2024-03-04T05:06:07Z' AS time, current_setting('transaction_isolation') AS isolation, '\\n' AS text",
  )
  await opened.close()
  expect(rows).toEqual([{ time: new Date('2024-03-04T05:06:07Z'), isolation: 'read committed', text: '\\n' }])
})

test.runIf(process.env.TEST_DATABASE_URL)('a database that cannot hold all text is refused', async () => {
  const name = `latin_${process.pid}`
  await database.pool.query(`CREATE DATABASE ${name} ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0`)
  onTestFinished(() => database.pool.query(`DROP DATABASE ${name} WITH (FORCE)`))
  expect(await refusal(changed({ pathname: name }))).toContain('the encoding LATIN1')
  const pool = serverPool({ connectionString: changed({ pathname: name }).href })
  const error = await pool.query("SELECT '山'").catch(explainDatabaseError)
  await pool.end()
  expect(error.fix).toContain('UTF8')
})

test.runIf(process.env.TEST_DATABASE_URL)('a server that says it is Postgres 12 is refused', async () => {
  await database.pool.query(`CREATE SCHEMA old;
    CREATE FUNCTION old.current_setting(text) RETURNS text LANGUAGE sql AS $$ SELECT '120022' $$`)
  const url = changed({ search: 'options=-c%20search_path%3Dold,pg_catalog' })
  expect(await refusal(url)).toContain('older than Postgres 13')
})
