// Where the embedded database has to differ from a server. What they share is in lib/database/clients.test.ts.
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { connect as connectSocket } from 'node:net'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import pg from 'pg'
import { from as copyFrom } from 'pg-copy-streams'
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { createDataFolder } from '../../test/database'
import { urlOf } from './access'
import { Bridge } from './bridge'
import { maintain } from './maintenance'
import { SharedSession } from './shared-session'
import { CANCEL_REQUEST, frame, int32, PROTOCOL_3_0 } from './wire'

const ENDLESS = 'DO $$ BEGIN LOOP END LOOP; END $$'
const folder = createDataFolder()
let session
let bridge
let port
let observer

beforeAll(async () => {
  session = await SharedSession.open(join(folder, 'postgres'))
  bridge = await Bridge.create(session, 'secret', { requestBytes: 100_000, idleMs: 1000, graceMs: 300 })
  await once(bridge.server.listen(0, '127.0.0.1'), 'listening')
  port = bridge.server.address().port
})
afterAll(async () => {
  bridge.server.close()
  await session.close()
  rmSync(folder, { recursive: true })
})
beforeEach(async () => {
  observer = await connect()
  await observer.query('DROP TABLE IF EXISTS t; CREATE TABLE t (n int); INSERT INTO t VALUES (1)')
})

async function connect() {
  const client = new pg.Client(urlOf({ port, password: 'secret' })).on('error', () => {})
  await client.connect()
  onTestFinished(() => client.end())
  return client
}
const rows = async () => (await observer.query('SELECT n FROM t')).rows.map(({ n }) => n)
const sendRaw = (bytes) => {
  const socket = connectSocket(port, '127.0.0.1')
  socket.write(bytes)
  return text(socket)
}

async function startEndlessTransaction() {
  const client = await connect()
  await client.query('BEGIN; INSERT INTO t VALUES (2)')
  const failure = client.query(ENDLESS).catch((error) => error)
  await sleep(200)
  return { client, failure }
}

test('a cancelled runaway query is stopped; commits, other connections and their LISTENs survive', async () => {
  await observer.query('LISTEN news')
  const { client, failure } = await startEndlessTransaction()
  await sendRaw(frame('', int32(CANCEL_REQUEST), int32(client.processID), int32(client.secretKey)))
  expect(await failure).toMatchObject({ code: '57014' })
  expect(await rows()).toEqual([1])
  await Promise.all([once(observer, 'notification'), (await connect()).query('NOTIFY news')])
})

test('a runaway query whose client has gone is stopped', async () => {
  const { client } = await startEndlessTransaction()
  client.connection.stream.destroy()
  expect(await rows()).toEqual([1])
})

test('a transaction that was open when Postgres crashed cannot go on as if nothing had happened', async () => {
  const client = await connect()
  await client.query('BEGIN; INSERT INTO t VALUES (2)')
  await session.backend.kill()
  await expect(client.query('COMMIT')).rejects.toThrow('restarted')
  expect(await rows()).toEqual([1])
})

test('a query that crashes PGlite gets an answer, and Postgres is restarted', async () => {
  await expect((await connect()).query("COPY t TO PROGRAM 'true'")).rejects.toThrow('restarted')
  expect(await rows()).toEqual([1])
})

test('endless recursion is a plain error', async () => {
  await observer.query('CREATE FUNCTION deep() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN deep(); END $$')
  await expect(observer.query('SELECT deep()')).rejects.toMatchObject({ code: '54001' })
})

test('an idle transaction is ended, but only once it is in the way', async () => {
  const client = await connect()
  await client.query('BEGIN')
  await sleep(1300)
  await client.query('INSERT INTO t VALUES (2)')
  const ended = once(client, 'error')
  expect(await rows()).toEqual([1])
  expect(await ended).toMatchObject([{ code: '25P03' }])
})

test('an extended query that was left unfinished is not committed', async () => {
  const { connection } = await connect()
  connection.removeAllListeners('commandComplete')
  connection.parse({ text: 'INSERT INTO t VALUES (2)' })
  connection.bind({})
  connection.execute({})
  connection.flush()
  await once(connection, 'commandComplete')
  connection.stream.destroy()
  expect(await rows()).toEqual([1])
})

test('a client that stops reading holds the query back, instead of filling memory', async () => {
  const client = await connect()
  client.connection.stream.pause()
  client.query("SELECT repeat('x', 100000) FROM generate_series(1, 1000)").catch(() => {})
  const unsent = () => Math.max(...[...bridge.connections.values()].map(({ peer }) => peer.socket.writableLength))
  await expect.poll(unsent, { timeout: 30_000 }).toBeGreaterThan(1e6)
  await sleep(1000)
  expect(unsent()).toBeLessThan(5e6)
  expect(await rows()).toEqual([1])
})

test('oversized queries, copies and greetings are refused', async () => {
  await expect((await connect()).query('SELECT $1', ['x'.repeat(200_000)])).rejects.toMatchObject({ code: '54000' })
  const copying = (await connect()).query(copyFrom('COPY t FROM STDIN'))
  await expect(pipeline(Readable.from(Array(200).fill('7\n'.repeat(500))), copying)).rejects.toThrow('over the limit')
  expect(await sendRaw('GET / HTTP/1.1\r\n\r\n')).toContain('over the limit')
  expect(await rows()).toEqual([1])
})

test('a COPY that PGlite would hang on is a plain error', async () => {
  await expect(observer.query('DELETE FROM t; COPY t FROM STDIN')).rejects.toMatchObject({ code: '0A000' })
  await expect(observer.query({ text: 'COPY t FROM STDIN', queryMode: 'extended' })).rejects.toMatchObject({
    code: '0A000',
  })
  expect(await rows()).toEqual([1])
})

test('maintenance gives back the space of dead rows, and checkpoints', async () => {
  await observer.query('INSERT INTO t SELECT generate_series(1, 50000)')
  await observer.query('DELETE FROM t')
  const state = async () =>
    (await observer.query("SELECT pg_relation_size('t')::int AS size, redo_lsn FROM pg_control_checkpoint()")).rows[0]
  const before = await state()
  await maintain(session)
  const after = await state()
  expect([before.size > 1e6, after.size]).toEqual([true, 0])
  expect(after.redo_lsn).not.toBe(before.redo_lsn)
})

test('a client that sends malformed frames harms no other', async () => {
  const field = fc.oneof(
    fc.constantFrom('', 'a', 'SELECT 1', 'SELECT $1', 'BEGIN', 'COPY t FROM STDIN', Buffer.alloc(2), int32(-1)),
    fc.uint8Array({ maxLength: 6 }).map((bytes) => Buffer.from(bytes)),
  )
  const message = fc.tuple(fc.constantFrom(...'QPBDECSHFdcf'), fc.array(field, { maxLength: 5 }))
  for (const messages of fc.sample(fc.array(message, { maxLength: 5 }), { seed: 1, numRuns: 30 })) {
    const socket = connectSocket(port, '127.0.0.1').on('error', () => {})
    const signIn = [frame('', int32(PROTOCOL_3_0), 'user', 'postgres', ''), frame('p', 'secret')]
    const frames = messages.map(([type, fields]) => frame(type, ...fields))
    socket.write(Buffer.concat([...signIn, ...frames, frame('S'), frame('X')]))
    await once(socket.resume(), 'close')
    expect(await rows(), JSON.stringify(messages)).toEqual([1])
  }
}, 120_000)
