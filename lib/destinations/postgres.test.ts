import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { stringify } from 'yaml'
import { memoryCommons } from '../../test/commons'
import { createTestDatabase } from '../../test/database'
import { newSource } from '../../test/destinations'
import { failureOf } from '../../test/load'
import { prepare } from '../jobs/prepare'
import { addSource } from '../jobs/save-sources'
import { releaseSecrets } from '../jobs/secrets'
import { withSourceTables } from '../jobs/source-tables'
import { closeStore, openStore } from '../store/client'
import { getSource } from '../store/sources'
import { listTables } from '../warehouse/browse'
import { runToDestination } from './run'
import { testDestination } from './test-destination'

let own, other, destination, secrets
beforeAll(async () => {
  own = await createTestDatabase()
  other = await createTestDatabase()
  await openStore(own)
  const { hostname: host, port, username: user, password, pathname } = new URL(other.url)
  destination = {
    type: 'postgres',
    host,
    port: Number(port),
    user,
    database: pathname.slice(1),
    password: '{{ secrets.db }}',
  }
  secrets = { db: password }
})
afterAll(() => Promise.all([closeStore(), other.close()]))

const valuesOf = async ({ pool }, sql) => (await pool.query({ text: sql, rowMode: 'array' })).rows.flat()
const check = (source, given = secrets) => testDestination(source.file(), { secrets: given, commons: memoryCommons() })

test('rows and positions go to the other server, and rate limits stay', async () => {
  const call = {
    table: { name: 'items', key: 'id' },
    query: { after: '{{ since }}' },
    incremental: { field: '/id', initial: 0 },
  }
  const source = await newSource(own.pool, { destination, rateLimit: { requests: 100, per: '1m' } }, call)
  await source.run([{ id: 7 }], { secrets })
  await source.run([{ id: 8 }], { secrets })
  expect(source.api.requests.at(-1).query.after).toBe('7')
  expect(await valuesOf(other, `SELECT id FROM ${source.name}.items ORDER BY 1`)).toEqual(['7', '8'])
  const counts = 'SELECT (SELECT count(*) FROM _inlet.positions), (SELECT count(*) FROM _inlet.rate_slots)'
  expect([await valuesOf(other, counts), await valuesOf(own, counts)]).toEqual([
    ['1', '0'],
    ['0', '2'],
  ])
  expect(await listTables(own.pool, source.name)).toEqual([])
})

test('forEach.sql reads the other server', async () => {
  await other.pool.query('CREATE TABLE wanted AS SELECT 42 AS id')
  const call = { forEach: { sql: 'SELECT id FROM wanted' }, path: '/items/{{ item.id }}', table: 'items' }
  const source = await newSource(own.pool, { destination }, call)
  await source.run([{ id: 1 }], { secrets })
  expect(source.api.requests.map(({ path }) => path)).toEqual(['/items/42'])
})

test("a wrong or missing password fails before any request, and this process's own is never sent", async () => {
  const source = await newSource(own.pool, { destination })
  expect(await failureOf(source.run([]))).toContain('The secret "db" has no value')
  expect(await failureOf(source.run([], { secrets: { db: 'wrong-one' } }))).toMatch(
    /did not let .* in.*\n.*in the destination/,
  )
  vi.stubEnv('PGPASSWORD', secrets.db)
  onTestFinished(vi.unstubAllEnvs)
  source.settings = { destination: { ...destination, password: undefined } }
  expect(await failureOf(source.run([]))).toContain('did not let')
  expect(source.api.requests).toEqual([])
})

test('the test connects, tries to create tables, and leaves none', async () => {
  const source = await newSource(own.pool, { destination })
  expect(await check(source)).toMatchObject({ ok: true, stages: [{ name: 'connect' }, { name: 'create' }] })
  expect(await valuesOf(other, `SELECT to_regnamespace('${source.name}')`)).toEqual([null])
  source.settings = { destination: { ...destination, encryption: 'verified' } }
  expect((await check(source)).problem.message).toContain('does not support SSL')
  source.settings = { destination: { ...destination, host: process.env.INLET_DATA_DIR } }
  expect((await check(source)).problem.message).toContain('is not a host name')
})

test.skipIf(!process.env.TEST_DATABASE_URL)('the test finds a user who may not create tables', async () => {
  const user = `reader_${destination.database}`
  await other.pool.query(`CREATE ROLE ${user} LOGIN PASSWORD 'only-reads'`)
  onTestFinished(() => other.pool.query(`DROP ROLE ${user}`))
  const report = await check(await newSource(own.pool, { destination: { ...destination, user } }), { db: 'only-reads' })
  expect(report).toMatchObject({
    stages: [{ ok: true }, { ok: false }],
    problem: { fix: expect.stringContaining('Grant') },
  })
})

test('in the app, a written password becomes a secret, and the tables are read from the server', async () => {
  const source = await newSource(own.pool, { destination })
  await source.run([{ id: 1 }], { secrets })
  const syncs = { main: { calls: [{ path: '/items', table: 'items' }] } }
  const text = stringify({
    name: source.name,
    url: source.api.url,
    syncs,
    destination: { ...destination, password: secrets.db },
  })
  const stored = await getSource((await addSource(text, {})).id)
  expect(stored.yaml).not.toContain(secrets.db)
  const { file, inputs } = await prepare(stored.id)
  await runToDestination(own.pool, file, 'main', inputs)
  expect(await withSourceTables(stored, (pool) => listTables(pool, source.name))).toMatchObject([
    { name: 'items', rows: 1 },
  ])
})

// These hosts are only ever compared: nothing is sent to them.
const server = { type: 'postgres', host: '{{ params.host }}', database: 'd', user: 'u', password: '{{ secrets.db }}' }
const bucket = { bucket: 'b', endpoint: 'https://s3.test', accessKeyId: 'i', secretAccessKey: '{{ secrets.s3 }}' }
let saved = 0

test.each([
  ['nothing', {}, []],
  ['the database', { destination: { ...server, database: 'e' } }, []],
  ['the host', { destination: { ...server, host: 'away.test' } }, ['db']],
  ['a parameter in the host', { params: { host: 'away.test' } }, ['db']],
  ['the port', { destination: { ...server, port: 1 } }, ['db']],
  ['the encryption', { destination: { ...server, encryption: 'off' } }, ['db']],
  ['the secret that is sent', { destination: { ...server, user: '{{ secrets.token }}' } }, ['token']],
  ['the endpoint', { fileStorage: { ...bucket, endpoint: 'https://away.test' } }, ['s3']],
])('a change of %s withholds the secrets that would go somewhere new', async (_, change, names) => {
  const auth = { type: 'bearer', token: '{{ secrets.token }}' }
  const base = {
    name: `s${++saved}`,
    url: 'https://api.test',
    auth,
    params: { host: 'db.test' },
    destination: server,
    fileStorage: bucket,
  }
  const { id } = await addSource(stringify(base), { token: 'tok-abcdef', db: 'db-abcdef', s3: 's3-abcdef' })
  expect(Object.keys((await releaseSecrets(id, stringify({ ...base, ...change }))).withheld)).toEqual(names)
})
