import { randomBytes } from 'node:crypto'
import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createTestDatabase } from '../../../test/database'
import { openServer } from '../../database/server'
import { migrate } from '../../store/migrate'
import { prepareBookkeeping } from '../bookkeeping'
import { databaseCommons } from '../commons'
import { runInConsole, sandboxedRecords } from './queries'

let database
const run = (sql, options?) => runInConsole(database.pool, sql, options)

beforeAll(async () => {
  database = await createTestDatabase()
  await migrate(database.pool)
  await prepareBookkeeping(database.pool)
  await database.pool.query(`
    CREATE SCHEMA shop; CREATE TABLE shop.orders (id bigint, total numeric); CREATE SEQUENCE public.counter;
    INSERT INTO shop.orders VALUES (9223372036854775807, 0.10000000000000000001), (1, NULL)`)
})
afterAll(() => database.close())

test('numbers keep every digit, and columns their names and types, even with no rows', async () => {
  expect(await run('select id, total, 1 as id from orders order by 1 desc; -- all', { schema: 'shop' })).toMatchObject({
    columns: [
      { name: 'id', type: 'bigint' },
      { name: 'total', type: 'numeric' },
      { name: 'id', type: 'integer' },
    ],
    rows: [
      ['9223372036854775807', '0.10000000000000000001', '1'],
      ['1', null, '1'],
    ],
    truncated: false,
  })
  expect(await run('select now() as q where false')).toMatchObject({
    columns: [{ name: 'q', type: 'timestamptz' }],
    rows: [],
  })
})

test('a table made after the first query can be read', async () => {
  await run('select 1')
  await database.pool.query("CREATE TABLE public.regions AS SELECT 'north' AS name")
  expect((await run('table regions')).rows).toEqual([['north']])
})

test.each([
  ['select * from _inlet_app.secrets', /permission denied/],
  ['select * from _inlet.tokens', /permission denied/],
  ["select query_to_xml('table _inlet_app.sources', true, true, '')", /permission denied/],
  ['select * from pg_authid', /permission denied/],
  ["select pg_read_file('PG_VERSION')", /permission denied/],
  ["select pg_ls_dir('.')", /permission denied/],
  ["select set_config('role', session_user, true)", /cannot set parameter "role"/],
  ["select nextval('counter')", /permission denied|read-only/],
  ['delete from shop.orders', /only reads/],
  ['with gone as (delete from shop.orders returning *) select * from gone', /data-modifying/],
  ['select 1; delete from shop.orders', /syntax error/],
  ["select repeat('x', 10000), repeat('y', 10000), repeat('z', 10000) from generate_series(1, 1000)", /too large/],
])('%s is refused', async (sql, cause) => {
  await expect(run(sql)).rejects.toThrow(cause)
  expect((await run('select count(*) from shop.orders')).rows).toEqual([['2']])
})

test('a query leaves no setting and no lock behind', async () => {
  await run("select set_config('datestyle', 'German', false), pg_advisory_lock(42)")
  const locks = "SELECT count(*)::int FROM pg_locks WHERE locktype = 'advisory' AND objid = 42"
  const { rows } = await database.pool.query(`SELECT (${locks}) AS locks, date '2024-01-31'::text AS day`)
  expect(rows).toEqual([{ locks: 0, day: '2024-01-31' }])
})

test('rows and time are limited, and the database answers afterwards', async () => {
  const { rows, truncated } = await run('select generate_series(1, 1000000000)')
  expect([rows.length, truncated]).toEqual([1000, true])
  const endless = 'select count(*) from (select generate_series(1, 100000000000)) n'
  await expect(run(endless, { seconds: 1 })).rejects.toThrow('stopped after 1 s')
  expect((await run('select 1')).rows).toEqual([['1']])
}, 60_000)

test('a function that a restore gave to another owner is made again', async () => {
  await database.pool.query('ALTER FUNCTION _inlet_sql.read OWNER TO CURRENT_USER')
  await expect(run('table _inlet_app.secrets')).rejects.toThrow('permission denied')
})

test("nothing runs while Inlet's schema is open to everyone", async () => {
  await database.pool.query('GRANT USAGE ON SCHEMA _inlet_app TO PUBLIC')
  await expect(run('select 1')).rejects.toThrow('SQL is switched off')
  await database.pool.query('REVOKE USAGE ON SCHEMA _inlet_app FROM PUBLIC')
})

test('forEach.sql reads through the same role, with values that take the type of their place', async () => {
  const { query } = databaseCommons(async () => database.pool, { sandboxed: true })
  const sql = "select id, '$1' as a$1, $$ $2 $$ as b from orders where id = any ($1) and $2::date is null"
  expect(await query(sql, ['{"1","2"}', null], 9, 'shop')).toEqual([{ id: 1, a$1: '$1', b: ' $2 ' }])
  await expect(query('select * from _inlet.tokens', [], 9)).rejects.toThrow('permission denied')
})

test('any value comes back as it was given', async () => {
  const text = fc.string({ unit: fc.constantFrom("'", '\\', '$', '1', '*/', '--', '\n', 'é', '😀', 'x', ';') })
  const comesBack = fc.asyncProperty(text, async (value) => {
    expect(await sandboxedRecords(database.pool, 'select $1::text as value', [value], 1)).toEqual([{ value }])
  })
  await fc.assert(comesBack, { seed: 1, numRuns: 25 })
})

test.runIf(process.env.TEST_DATABASE_URL).each(['CREATEROLE', 'NOCREATEROLE'])(
  'a database user with %s',
  async (right) => {
    const own = await createTestDatabase()
    const url = new URL(own.url)
    url.username = url.password = `plain_${randomBytes(6).toString('hex')}`
    await own.pool.query(`CREATE ROLE ${url.username} LOGIN ${right} PASSWORD '${url.password}'`)
    await own.pool.query(`ALTER DATABASE ${url.pathname.slice(1)} OWNER TO ${url.username}`)
    const { pool, close } = await openServer(url.href)
    await prepareBookkeeping(pool)
    await pool.query('CREATE TABLE mine AS SELECT 7 AS n')
    if (right === 'NOCREATEROLE') {
      const { message, fix } = await runInConsole(pool, 'table mine').catch((error) => error)
      expect(message).toContain('may not set that up')
      await own.pool.query(fix.split('run: ')[1])
    }
    expect((await runInConsole(pool, 'table mine')).rows).toEqual([['7']])
    await expect(runInConsole(pool, 'table _inlet.tokens')).rejects.toThrow('permission denied')
    await close()
    await own.close()
  },
)
