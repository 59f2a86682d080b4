import { execFile } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { createTestDatabase } from '../../../test/database'
import { duck, newFolder } from '../../../test/destinations'
import { packagePath } from '../../system/package-root'
import { exportTable } from './export-table'

let database
beforeAll(async () => {
  database = await createTestDatabase()
  await database.pool.query(`
    CREATE TABLE kinds (id bigint PRIMARY KEY, price numeric, huge numeric, ok boolean, at timestamptz, local timestamp, day date, "a.b" text, data jsonb);
    INSERT INTO kinds VALUES
      (9223372036854775807, 12345678901234567890.123456789012345678, 1e40, true, '2024-01-31 10:00:00.123456+02', '1969-12-31 23:59:59.999999', '1900-01-01', 'é,"😀"', '{"n": 9007199254740993}'),
      (-9223372036854775808, -0.5, 0.1, NULL, NULL, NULL, NULL, '', NULL)`)
})
afterAll(() => database.close())

const streamOf = async (name, format) => (await exportTable(database.pool, { schema: 'public', name }, format)).stream
const textOf = async (name, format) => Buffer.concat(await (await streamOf(name, format)).toArray()).toString()
async function fileOf(name, format) {
  const path = join(newFolder(), `file.${format}`)
  await writeFile(path, await streamOf(name, format))
  return path
}
const HUGE = `1${'0'.repeat(40)}`

test('Parquet has exact types and values', async () => {
  const path = await fileOf('kinds', 'parquet')
  expect((await duck(`SELECT column_type FROM (DESCRIBE FROM '${path}')`)).join()).toBe(
    'BIGINT,DECIMAL(38,18),VARCHAR,BOOLEAN,TIMESTAMP WITH TIME ZONE,TIMESTAMP,DATE,VARCHAR,JSON',
  )
  expect(await duck(`SELECT * REPLACE (make_timestamp(epoch_us("at")) AS "at") FROM '${path}'`)).toEqual([
    '-9223372036854775808|-0.500000000000000000|0.1|NULL|NULL|NULL|NULL||NULL',
    `9223372036854775807|12345678901234567890.123456789012345678|${HUGE}|true|2024-01-31 08:00:00.123456|1969-12-31 23:59:59.999999|1900-01-01|é,"😀"|{"n": 9007199254740993}`,
  ])
  // A reader skips row groups by their statistics, so wrong ones would lose rows.
  const filters = ['price < 0', 'price > 1', "local < '1970-01-01'", `"a.b" > 'é'`, 'id < 0']
  for (const filter of filters) expect(await duck(`SELECT count(*) FROM '${path}' WHERE ${filter}`)).toEqual(['1'])
})

test('CSV and NDJSON keep every digit, and tell null from empty text', async () => {
  expect(await textOf('kinds', 'plain-csv')).toBe(`id,price,huge,ok,at,local,day,a.b,data
-9223372036854775808,-0.5,0.1,,,,,"",
9223372036854775807,12345678901234567890.123456789012345678,${HUGE},true,2024-01-31T08:00:00.123456+00:00,1969-12-31T23:59:59.999999,1900-01-01,"é,""😀""","{""n"": 9007199254740993}"
`)
  const [first, second, rest] = (await textOf('kinds', 'ndjson')).split('\n')
  expect([JSON.parse(first), rest]).toMatchObject([{ ok: null, 'a.b': '' }, ''])
  expect(second).toMatch(/"id":9223372036854775807,"price":12345678901234567890.123456789012345678,.*9007199254740993/)
})

test('in CSV for spreadsheets text never starts a formula, and numbers are untouched', async () => {
  await database.pool.query('CREATE TABLE risky ("=name" text, n bigint DEFAULT -5)')
  const texts = ['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\tx', 'a;=1', 'a\n=1', 'a-b=c']
  await database.pool.query('INSERT INTO risky SELECT unnest($1::text[])', [texts])
  const cells = ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", `"'\tx"`, `"a;'=1"`, `"a\n'=1"`, 'a-b=c']
  expect(await textOf('risky', 'csv')).toBe(`\ufeff'=name,n\r\n${cells.map((cell) => `${cell},-5\r\n`).join('')}`)
})

test('any text and decimal comes back from plain CSV and from Parquet', async () => {
  const awkward = fc.constantFrom(',', '"', '\n', '\r', ' ', '=', '\\', '.', 'é', '😀')
  const row = fc.tuple(fc.string({ unit: awkward }), fc.bigInt(-(10n ** 30n), 10n ** 30n))
  const rows = fc.sample(row, { seed: 1, numRuns: 500 })
  await database.pool.query(
    'CREATE TABLE sampled AS SELECT id, words, n * 0.00001 AS n FROM unnest($1::text[], $2::numeric[]) WITH ORDINALITY AS u (words, n, id)',
    [rows.map(([words]) => words), rows.map(([, n]) => String(n))],
  )
  const truth = (await database.pool.query('SELECT * FROM sampled ORDER BY id')).rows.map(
    ({ words, n }) => `${words}|${n}`,
  )
  const csv = `read_csv('${await fileOf('sampled', 'plain-csv')}', all_varchar = true, allow_quoted_nulls = false, delim = ',', quote = '"', escape = '"', new_line = '\\n')`
  for (const from of [csv, `'${await fileOf('sampled', 'parquet')}'`])
    expect(await duck(`SELECT words, n FROM ${from} ORDER BY id::int`)).toEqual(truth)
})

test('a download that waits holds no transaction, and still shows one instant', async () => {
  await database.pool.query('CREATE TABLE many AS SELECT generate_series(1, 120000) AS id')
  const [lines, parquet] = [await streamOf('many', 'ndjson'), await fileOf('many', 'parquet')]
  await database.pool.query('DROP TABLE many')
  expect((await text(lines)).split('\n')).toHaveLength(120_001)
  expect(await duck(`SELECT count(DISTINCT id), sum(id) FROM '${parquet}'`)).toEqual(['120000|7200060000'])
  expect(await duck(`SELECT count(*) FROM parquet_metadata('${parquet}')`)).toEqual(['3'])
})

function inlet(args, env = { DATABASE_URL: database.url }) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env } }
    execFile(process.execPath, [packagePath('bin/inlet.js'), ...args], options, (error, out, err) =>
      resolve({ status: error?.code ?? 0, out, err }),
    )
  })
}

test('the command takes its format from the file name, and keeps the old file when it fails', async () => {
  const output = join(newFolder(), 'kinds.parquet')
  writeFileSync(output, 'old')
  expect(await inlet(['export', 'public.kind', '--output', output])).toMatchObject({
    status: 2,
    err: expect.stringContaining('public.kinds'),
  })
  expect(readFileSync(output, 'utf8')).toBe('old')
  expect((await inlet(['export', 'public.kinds', '--output', output])).out).toContain('2 rows')
  expect(await duck(`SELECT count(*) FROM '${output}'`)).toEqual(['2'])
})

test("with --source, export and query read that source's own server", async () => {
  const { hostname: host, port, username: user, password, pathname } = new URL(database.url)
  const destination = {
    type: 'postgres',
    host,
    port: Number(port),
    user,
    database: pathname.slice(1),
    password: '{{ secrets.db }}',
  }
  const file = join(newFolder(), 'shop.yaml')
  writeFileSync(file, stringify({ name: 'shop', url: 'https://api.test', destination }))
  const env = { INLET_SECRET_DB: password }
  expect((await inlet(['export', 'public.kinds', '--format', 'ndjson', '--source', file], env)).out).toBe(
    await textOf('kinds', 'ndjson'),
  )
  expect((await inlet(['query', 'SELECT count(*) FROM kinds', '--json', '--source', file], env)).out).toBe(
    '[{"count":2}]\n',
  )
})
