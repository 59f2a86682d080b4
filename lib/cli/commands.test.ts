import { execFile } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { answer, numbered, serve } from '../../test/api'
import { createTestDatabase } from '../../test/database'
import { packagePath } from '../system/package-root'
import { formatTable } from './terminal'

const cwd = process.env.INLET_DATA_DIR
let database
beforeAll(async () => {
  database = await createTestDatabase()
})
afterAll(() => database.close())

function inlet(args, env = {}) {
  const options = { cwd, env: { ...process.env, DATABASE_URL: database.url, ...env } }
  return new Promise((resolve) => {
    execFile(process.execPath, [packagePath('bin/inlet.js'), ...args], options, (error, out, err) =>
      resolve({ status: error?.code ?? 0, out, err }),
    )
  })
}

async function source(name, handler) {
  const api = await serve(handler)
  const text = `name: ${name}
url: ${api.url}
auth: { type: bearer, token: "{{ secrets.token }}" }
params: { region: eu }
syncs:
  orders:
    calls: [{ path: /orders, query: { region: "{{ params.region }}", day: "{{ run.date }}" }, table: orders }]
  users:
    calls: [{ path: /users, table: users }]
`
  writeFileSync(join(cwd, `${name}.yaml`), text)
  return api
}

const secret = { INLET_SECRET_TOKEN: 'hunter2-token' }

test('run goes on after a sync that fails, reports each as JSON, and exits with 1', async () => {
  await source('mixed', ({ path, headers }) =>
    path === '/orders' ? answer(403, headers.authorization) : numbered(1, 2),
  )
  const { status, out, err } = await inlet(['run', 'mixed.yaml', '--json'], secret)
  const syncs = [
    { ok: false, sync: 'orders', problem: { code: 'auth' } },
    { ok: true, rows: 2, requests: 1 },
  ]
  expect([status, JSON.parse(out)]).toMatchObject([1, { ok: false, syncs }])
  expect(err).toMatch(/mixed.yaml:7: .*403/s)
  expect(out + err).not.toMatch(/hunter2|\n\s+at /)
})

test('run takes a sync, parameters and a date, and query gives back every digit', async () => {
  const api = await source('exact', () => answer(200, '[{"id":9007199254740993,"ok":true,"tags":[1.50],"note":null}]'))
  const ran = await inlet(
    ['run', 'exact.yaml', '--sync', 'orders', '--param', 'region=a=b', '--date', '2024-02-29'],
    secret,
  )
  expect(ran).toMatchObject({
    status: 0,
    out: expect.stringMatching(/1 row, 1 request.*exact.orders.*stopped because/s),
  })
  expect(api.requests.map(({ query }) => query)).toEqual([{ region: 'a=b', day: '2024-02-29' }])
  const { out } = await inlet(['query', 'select * from exact.orders;', '--json'])
  expect(out).toBe('[{"id":9007199254740993,"ok":true,"tags":[1.50],"note":null}]\n')
  expect(await inlet(['query', 'delete from exact.orders'])).toMatchObject({
    status: 1,
    err: expect.stringMatching(/only reads/),
  })
})

test('preview shows rows and types, and writes nothing', async () => {
  await source('look', () => numbered(1, 5))
  const { status, out } = await inlet(['preview', 'look.yaml', '--sync', 'users', '--rows', '2'], secret)
  expect([status, out]).toEqual([0, 'look.users (the first 2 rows, nothing written)\nid\nbigint\n──────\n1\n2\n\n'])
  expect((await database.pool.query("SELECT to_regnamespace('look') AS found")).rows).toEqual([{ found: null }])
})

test.each([
  [['run', 'bad.yaml'], {}, /INLET_SECRET_TOKEN/],
  [['run', 'bad.yaml', 'absent.yaml'], secret, /absent.yaml: there is no such file/],
  [['run', 'bad.yaml', '--sync', 'order'], secret, /Did you mean "orders"/],
  [['run', 'bad.yaml', '--param', 'regoin=us'], secret, /Did you mean "region"/],
  [['preview', 'bad.yaml', '--date', '2023-02-29'], secret, /not a date/],
  [['run'], secret, /missing required argument/],
])('%j exits with 2 before any request', async (args, env, message) => {
  const api = await source('bad', () => [])
  expect(await inlet(args, env)).toMatchObject({ status: 2, out: '', err: expect.stringMatching(message) })
  expect(api.requests).toEqual([])
})

test('validate needs no secret, warns of a parameter with no value, and lists every problem', async () => {
  const head = 'name: a\nurl: https://api.example.com\n'
  writeFileSync(
    join(cwd, 'open.yaml'),
    `${head}syncs: { a: { calls: [{ path: "/{{ params.id }}/{{ secrets.key }}" }] } }`,
  )
  expect(await inlet(['validate', 'open.yaml'])).toMatchObject({
    status: 0,
    err: expect.stringMatching(/open.yaml:3: .*"id"/),
  })
  writeFileSync(join(cwd, 'typos.yaml'), `${head}header: {}\nsync: {}\n`)
  const { status, out } = await inlet(['validate', 'open.yaml', 'typos.yaml', '--json'])
  expect([status, JSON.parse(out).problems.map(({ place }) => place.line)]).toEqual([2, [3, 4]])
})

test('text from an API cannot drive the terminal or break a table', () => {
  const lines = formatTable([['a']], [['\x1b[2J\x9b\r\nb']], false).split('\n')
  expect(lines.slice(2)).toEqual(['\\u001b[2J\ufffd\\r\\nb'])
})

test('--time gives a run its scheduled time, and backfill --scheduled makes a run for each', async () => {
  const api = await serve(() => numbered(1, 1))
  const calls = [{ query: { at: '{{ run.time }} {{ run.date }}' }, table: 'hours' }]
  const syncs = { hours: { schedule: '0 0,12 * * 2', timezone: 'Asia/Shanghai', calls } }
  writeFileSync(join(cwd, 'hourly.yaml'), JSON.stringify({ name: 'hourly', url: api.url, syncs }))
  const run = (line) => inlet([...line.split(' '), 'hourly.yaml'])
  await run('run --time 2024-01-31T06:00+08:00')
  await run('backfill --scheduled --from 2024-01-01 --to 2024-01-02')
  expect(api.requests.map(({ query }) => query.at)).toEqual([
    '2024-01-30T22:00:00Z 2024-01-30',
    '2024-01-01T16:00:00Z 2024-01-01',
    '2024-01-02T04:00:00Z 2024-01-01',
  ])
  expect(await run('run --time 2024-01-31T06:00')).toMatchObject({ status: 2, err: expect.stringMatching(/offset/) })
  expect((await run('backfill --scheduled --from 2024-01-02 --to 2024-01-02')).err).toMatch(/No scheduled time/)
})
