// What application code may rely on, on the embedded database and on a server alike.
import { execFileSync, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import pg from 'pg'
import { from as copyFrom, to as copyTo } from 'pg-copy-streams'
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { createTestDatabase } from '../../test/database'

let database
beforeAll(async () => {
  database = await createTestDatabase()
})
afterAll(() => database.close())
beforeEach(() => database.pool.query('DROP TABLE IF EXISTS t; CREATE TABLE t (n int, s text)'))

async function connect() {
  const client = new pg.Client(database.url)
  await client.connect()
  onTestFinished(() => client.end())
  return client
}
const value = async (client, sql, values?) => Object.values((await client.query(sql, values)).rows[0])[0]
const count = (client = database.pool) => value(client, 'SELECT count(*)::int FROM t')
const copy = (client, chunks, sql = 'COPY t FROM STDIN') => pipeline(Readable.from(chunks), client.query(copyFrom(sql)))
const range = (length) => Array.from({ length }, (_, index) => index)

test('the time zone is UTC', async () => {
  expect(await value(database.pool, 'SHOW timezone')).toBe('UTC')
})

test('COPY goes in and out, also after comments', async () => {
  const client = await connect()
  const rows = range(50_000).map((n) => `${n}\té ${n}\n`)
  await copy(client, [rows.join('')], '-- load\n/* a /* nested */ comment */ copy t (n, s)\nfrom\tstdin;')
  expect(await text(client.query(copyTo('COPY (SELECT * FROM t ORDER BY n) TO STDOUT')))).toBe(rows.join(''))
})

test('a bad row, a missing table or an aborted COPY is a clean error', async () => {
  const client = await connect()
  await expect(copy(client, ['1\ta\n', 'x\tb\n', '3\tc\n'])).rejects.toMatchObject({ code: '22P02' })
  await expect(copy(client, ['1\ta\n'], 'COPY absent FROM STDIN')).rejects.toMatchObject({ code: '42P01' })
  async function* failing() {
    yield '1\ta\n'
    throw new Error('source failed')
  }
  await expect(copy(client, failing())).rejects.toThrow('source failed')
  expect(await count(client)).toBe(0)
})

test('ten connections mixing commits, rollbacks and errors each get their own answers', async () => {
  await Promise.all(
    range(10).map(async (worker) => {
      const client = await connect()
      for (const step of range(30)) {
        const n = worker * 100 + step
        await client.query('BEGIN')
        expect(await value(client, 'INSERT INTO t VALUES ($1) RETURNING n', [n])).toBe(n)
        if (step % 3 === 1) await expect(client.query('SELECT 1 / $1', [0])).rejects.toMatchObject({ code: '22012' })
        await client.query(step % 3 === 2 ? 'ROLLBACK' : 'COMMIT')
      }
    }),
  )
  expect(await count()).toBe(100)
})

test('large parameters from several connections do not mix', async () => {
  const texts = range(60).map((n) => `${n},`.repeat(n % 2 ? 100_000 : 1))
  const echoed = await Promise.all(texts.map((sent) => value(database.pool, 'SELECT $1::text', [sent])))
  expect(echoed.map((got, index) => got === texts[index])).not.toContain(false)
})

test('NOTIFY reaches the connections that listen to its channel, until they UNLISTEN', async () => {
  const [staying, leaving] = [await connect(), await connect()]
  const unwanted = []
  leaving.on('notification', (notification) => unwanted.push(notification))
  await staying.query('LISTEN "jobs:insert"')
  await leaving.query('LISTEN "jobs:insert"; LISTEN other')
  await leaving.query('UNLISTEN "jobs:insert"')
  const heard = once(staying, 'notification')
  await database.pool.query("SELECT pg_notify('jobs:insert', $1)", ['hello'])
  expect(await heard).toMatchObject([{ channel: 'jobs:insert', payload: 'hello' }])
  await leaving.query('SELECT 1')
  expect(unwanted).toEqual([])
})

test('an abandoned transaction is rolled back', async () => {
  const client = new pg.Client(database.url)
  await client.connect()
  await client.query('BEGIN; INSERT INTO t VALUES (1)')
  await client.end()
  expect(await count()).toBe(0)
})

test('settings stay with the connection that made them', async () => {
  const client = await connect()
  await client.query("SET timezone = 'Asia/Tokyo'; SET default_transaction_read_only = on; SET ROLE pg_monitor")
  await database.pool.query('INSERT INTO t VALUES (1)')
  expect(await value(database.pool, 'SHOW timezone')).toBe('UTC')
  expect(await value(client, "SELECT current_user || ' ' || current_setting('timezone')")).toBe('pg_monitor Asia/Tokyo')
})

test('read-only transactions and local roles are enforced', async () => {
  const client = await connect()
  await expect(client.query('BEGIN READ ONLY; INSERT INTO t VALUES (1)')).rejects.toMatchObject({ code: '25006' })
  await client.query('ROLLBACK')
  await expect(client.query('BEGIN; SET LOCAL ROLE pg_monitor; TABLE t')).rejects.toMatchObject({ code: '42501' })
  await client.query('ROLLBACK')
})

test.skipIf(spawnSync('psql', ['--version']).error)('psql queries, copies and describes', () => {
  const psql = (input) => execFileSync('psql', [database.url, '-XAtq', '-v', 'ON_ERROR_STOP=1'], { input }).toString()
  expect(psql('COPY t FROM STDIN;\n1\tone\n\\.\nSELECT * FROM t;\n\\d t\n')).toMatch(/^1\|one\nn\|integer/)
  const prepared = 'PREPARE p AS SELECT 7; EXECUTE p;'
  expect([psql(prepared), psql(prepared)]).toEqual(['7\n', '7\n'])
})
