import { afterAll, beforeAll, expect, test } from 'vitest'
import { answer, numbered, serve } from '../../test/api'
import { ended, select, store, until, untilIdle, useStore } from '../../test/jobs'
import { audit, listAudit } from '../access/audit'
import { getBackfill, listBackfills } from '../store/backfills'
import { pruneHistory, retentionOf } from '../store/prune'
import { getRunDetails } from '../store/run-details'
import { getRun, latestRuns, listRuns } from '../store/runs'
import { listSyncs } from '../store/syncs'
import { cancelBackfill, retryFailedDates, startBackfill } from './backfills'
import { cancelRuns, startRun } from './background-runs'
import { deploy } from './deploy'
import { enqueueRun, retryRun, runGroup } from './runs'
import { saveVersion } from './save-sources'
import { enterSecrets, releaseSecrets } from './secrets'
import { startWorker } from './worker/worker'

useStore()
let worker
beforeAll(async () => {
  worker = await startWorker(4)
}, 60_000)
afterAll(() => worker.stop())

const simple = (name, more = {}) => ({ calls: [{ path: `/${name}`, retries: 0, table: name }], ...more })
const daily = {
  calls: [{ path: '/{{ run.date }}', retries: 0, table: { name: 'days', partition: { day: '{{ run.date }}' } } }],
}
const never = () => new Promise(() => {})

test('a run keeps what its page shows, with no secret in it', async () => {
  const pages = [
    answer(503),
    [
      { id: 1, at: 1 },
      { id: 2, at: 2 },
      { id: 3, at: 2 },
    ],
    [
      { id: 1, at: 3 },
      { id: 2, at: 2 },
      { id: 3, at: 4, gone: true },
      { id: 4, at: 5, note: 'x' },
    ],
  ]
  const api = await serve(({ number }) => pages[number - 1])
  const call = {
    path: '/o',
    query: { key: '{{ secrets.key }}', region: '{{ params.region }}', since: '{{ since }}' },
    incremental: { field: '/at', initial: 0 },
    table: { name: 'o', key: ['id'], deleteIf: 'record.gone' },
  }
  const { id } = await store(
    { name: 'page', url: api.url, params: { region: 'eu' }, syncs: { o: { calls: [call] } } },
    { key: 'hush-hush-1' },
  )
  const first = await ended(await startRun(id, 'o'))
  expect(first).toMatchObject({
    status: 'succeeded',
    trigger: 'manual',
    environment: 'production',
    version: 1,
    rows: 3,
  })
  expect(await getRunDetails(first.id)).toMatchObject({
    requests: [
      { status: 503, error: 'Service Unavailable', call: 'calls.0' },
      { status: 200, retry: true, method: 'GET' },
    ],
    timeline: [{ call: 'calls.0', requests: 2, errors: 1 }],
  })
  const second = await ended(await enqueueRun({ sourceId: id, sync: 'o', params: { region: 'hush-hush-1' } }))
  expect(second.summary.tables[0].changes).toEqual({ added: 1, changed: 1, deleted: 1 })
  const details = await getRunDetails(second.id)
  expect(details).toMatchObject({
    before: { positionCount: 1 },
    after: { positionCount: 1 },
    params: { region: '"••••••"' },
  })
  expect([details.before.positions[0].value, details.after.positions[0].value]).toEqual([
    expect.stringContaining('2'),
    expect.stringContaining('5'),
  ])
  expect(JSON.stringify(details)).not.toContain('hush')
  expect((await latestRuns(id)).map((run) => run.id)).toEqual([second.id])
  expect(await listSyncs({ sourceId: id })).toMatchObject([
    { lastRunId: second.id, lastStatus: 'succeeded', active: null },
  ])
})

test('a history counts records, not versions', async () => {
  const pages = [
    [
      { id: 1, v: 1 },
      { id: 2, v: 1 },
    ],
    [
      { id: 1, v: 2 },
      { id: 2, gone: true },
      { id: 3, v: 1 },
      { id: 4, v: 1 },
    ],
  ]
  const api = await serve(({ number }) => pages[number - 1])
  const table = { name: 'h', key: ['id'], write: 'history', deleteIf: 'record.gone' }
  const { id } = await store({ name: 'hist', url: api.url, syncs: { h: { calls: [{ path: '/', table }] } } })
  await ended(await startRun(id, 'h'))
  expect((await ended(await startRun(id, 'h'))).summary.tables[0].changes).toEqual({ added: 2, changed: 1, deleted: 1 })
})

test('a long request log keeps its errors and a sample, and says so', async () => {
  const api = await serve(({ path }) => (path === '/777' ? answer(404) : [{ id: 1 }]))
  const call = { path: '/{{ item }}', forEach: { range: { from: 1, to: 1100 } }, ignore: [404], table: 't' }
  const { id } = await store({ name: 'long', url: api.url, syncs: { s: { calls: [call] } } })
  const { requests, requestCount, requestCap } = await getRunDetails((await ended(await startRun(id, 's'))).id)
  expect([requestCount, requests.length]).toEqual([1100, 276])
  expect(requests.filter(({ error }) => error)).toMatchObject([{ url: `${api.url}/777` }])
  expect(requestCap).toBe('The log keeps every error and retry, and one in 4 of the other requests.')
})

test('runs of one sync wait for each other, and can be cancelled and retried', async () => {
  const api = await serve(({ number }) => (number === 1 ? never() : numbered(1, 2)))
  const { id } = await store({ name: 'line', url: api.url, syncs: { a: simple('a') } })
  const [first, second] = [await startRun(id, 'a'), await enqueueRun({ sourceId: id, sync: 'a' })]
  await expect(startRun(id, 'a')).rejects.toThrow('already running')
  await until(async () => (await getRun(first)).progress?.requests).toBe(1)
  expect((await getRun(second)).status).toBe('queued')
  await cancelRuns(id, 'a')
  expect([(await ended(first)).status, (await ended(second)).status]).toEqual(['cancelled', 'cancelled'])
  expect(await ended(await retryRun(first))).toMatchObject({ status: 'succeeded', trigger: 'retry', retryOf: first })
})

test('a group runs in the order of "after", and a failure holds back what follows', async () => {
  let isDown = false
  const api = await serve(({ path }) => (isDown && path === '/b' ? answer(400) : numbered(1, 1)))
  const groups = ['nightly']
  const syncs = {
    c: simple('c', { after: ['a', 'b'], groups }),
    a: simple('a', { groups }),
    b: simple('b', { groups }),
  }
  await store({ name: 'chain', url: api.url, syncs })
  await runGroup('nightly')
  await untilIdle()
  expect(api.requests.map(({ path }) => path).slice(2)).toEqual(['/c'])
  isDown = true
  await runGroup('nightly')
  await untilIdle()
  expect(api.requests).toHaveLength(5)
  await expect(runGroup('nightl')).rejects.toMatchObject({ fix: expect.stringContaining('nightly') })
})

test('the webhook hears of a failure and a recovery, is retried, and gets no secret', async () => {
  const api = await serve(({ number }) => (number === 1 ? answer(400, { bad: 'token-1234' }) : numbered(1, 1)))
  const hook = await serve(({ number }) =>
    number === 1 ? answer(503) : answer(200, 'ok', { 'content-type': 'text/plain' }),
  )
  const source = {
    name: 'told',
    url: api.url,
    auth: { type: 'bearer', token: '{{ secrets.token }}' },
    notify: '{{ secrets.hook }}',
    syncs: { a: simple('a') },
  }
  const { id } = await store(source, { token: 'token-1234', hook: `${hook.url}/T0/abc?sig=1%2F2` })
  for (const notified of ['sent', 'sent', null]) {
    const run = await ended(await startRun(id, 'a'))
    await until(async () => (await getRun(run.id)).notified).toBe(notified)
  }
  expect(hook.requests.map(({ url, body }) => [url, JSON.parse(body).event])).toEqual(
    ['failure', 'failure', 'recovery'].map((event) => ['/T0/abc?sig=1%2F2', event]),
  )
  expect(JSON.stringify(hook.requests)).not.toContain('token-1234')
  const greedy = JSON.stringify({ ...source, notify: `${hook.url}/{{ secrets.token }}` })
  expect((await releaseSecrets(id, greedy)).withheld.token).toContain(`the webhook ${hook.url}`)
})

test('a backfill runs dates side by side, keeps every column, and retries only what failed', async () => {
  let isMended = false
  const api = await serve(async ({ path }) => {
    await until(() => api.mostAtOnce).toBe(3)
    return path.endsWith('04') && !isMended ? answer(400) : [{ id: 1, [`only_${path.at(-1)}`]: path }]
  })
  const { id } = await store({ name: 'past', url: api.url, syncs: { daily } })
  const backfill = await startBackfill({
    sourceId: id,
    sync: 'daily',
    from: '2024-03-01',
    to: '2024-03-06',
    parallelism: 3,
  })
  await untilIdle()
  expect(await listBackfills({ sourceId: id })).toMatchObject([
    { status: 'failed', total: 6, counts: { succeeded: 5, failed: 1 } },
  ])
  const asked = api.requests.length
  isMended = true
  expect(await retryFailedDates(backfill)).toBe(1)
  await untilIdle()
  expect([api.mostAtOnce, api.requests.slice(asked).map(({ path }) => path)]).toEqual([3, ['/2024-03-04']])
  expect((await getBackfill(backfill)).status).toBe('succeeded')
  const rows = await select('SELECT * FROM past.days ORDER BY day')
  expect(rows.map((row, index) => row[`only_${index + 1}`])).toEqual(numbered(1, 6).map(({ id }) => `/2024-03-0${id}`))
  expect(await select("SELECT FROM pg_tables WHERE schemaname = '_inlet' AND tablename ~ '\\d'")).toEqual([])
})

test('a scheduled backfill runs each time of a date, and retries only the times that failed', async () => {
  let isMended = false
  const api = await serve(({ query }) => (query.at === '2024-03-02T11:00:00Z' && !isMended ? answer(400) : [{ id: 1 }]))
  const table = { name: 'hours', partition: { day: '{{ run.date }}', at: '{{ run.time }}' } }
  const calls = [{ path: '/', query: { at: '{{ run.time }}' }, table }]
  const syncs = {
    twice: { schedule: '0 0,12 1-3 3 *', timezone: 'Europe/Paris', calls },
    never: { calls: [{ path: '/', table: 'other' }] },
  }
  const { id: sourceId } = await store({ name: 'hourly', url: api.url, syncs })
  const range = { sourceId, from: '2024-03-01', to: '2024-03-02', scheduled: true }
  await expect(startBackfill({ ...range, sync: 'never' })).rejects.toThrow('has no schedule')
  await expect(startBackfill({ ...range, sync: 'twice', from: '2999-03-01', to: '2999-03-01' })).rejects.toThrow(
    'No scheduled time',
  )
  const backfill = await startBackfill({ ...range, sync: 'twice' })
  await untilIdle()
  expect(await listBackfills({ sourceId })).toMatchObject([{ parallelism: 1, counts: { failed: 1, succeeded: 1 } }])
  const [first, second] = (await getBackfill(backfill)).dates
  expect([first, second]).toMatchObject([
    { date: '2024-03-01', status: 'failed', rows: 1 },
    { date: '2024-03-02', status: 'succeeded', rows: 2 },
  ])
  isMended = true
  await ended(await retryRun(first.runId))
  expect(api.requests.map(({ query }) => query.at.slice(8, 13))).toEqual(['01T23', '02T11', '02T23', '03T11', '02T11'])
  expect([(await getBackfill(backfill)).status, (await select('SELECT FROM hourly.hours')).length]).toEqual([
    'succeeded',
    4,
  ])
})

test('a backfill of an incremental sync goes date by date, leaves its position, and can be cancelled', async () => {
  const api = await serve(({ number }) => (number === 3 ? never() : [{ id: number, at: number }]))
  const call = {
    path: '/',
    query: { since: '{{ since }}' },
    incremental: { field: '/at', initial: 0 },
    table: { name: 't', key: ['id'] },
  }
  const { id } = await store({ name: 'still', url: api.url, syncs: { s: { calls: [call] } } })
  const backfill = await startBackfill({ sourceId: id, sync: 's', from: '2024-03-01', to: '2024-03-04' })
  await until(() => api.requests.length).toBe(3)
  await cancelBackfill(backfill)
  await untilIdle()
  expect(await getBackfill(backfill)).toMatchObject({
    parallelism: 1,
    status: 'cancelled',
    counts: { succeeded: 2, cancelled: 2 },
  })
  await ended(await startRun(id, 's'))
  expect(api.requests.map(({ query }) => query.since)).toEqual(['0', '0', '0', '0'])
})

test('development and production keep their own addresses, secrets, parameters, versions and tables', async () => {
  const [sandbox, live] = [await serve(() => numbered(1, 1)), await serve(() => numbered(1, 2))]
  const source = (path, url = live.url) => ({
    name: 'two',
    url,
    auth: { type: 'bearer', token: '{{ secrets.token }}' },
    environments: { development: { url: sandbox.url, params: { size: 'small' } } },
    syncs: {
      a: {
        schedule: '@yearly',
        params: { size: 'large' },
        calls: [{ path, query: { size: '{{ params.size }}' }, table: 'a' }],
      },
    },
  })
  const { id, yaml } = await store(source('/v1'), { token: 'for-development' })
  await ended(await startRun(id, 'a'))
  expect(await listSyncs({ sourceId: id })).toEqual([])
  await expect(enqueueRun({ sourceId: id, sync: 'a' })).rejects.toThrow('in production yet')
  await expect(deploy(id)).rejects.toThrow('"token" has no value')
  await enterSecrets(id, yaml, { token: 'for-production' }, 'production')
  await deploy(id)
  await saveVersion(id, JSON.stringify(source('/v2', sandbox.url)), 1)
  await ended(await enqueueRun({ sourceId: id, sync: 'a' }))
  const seen = ({ requests }) => requests.map(({ url, headers }) => `${url} ${headers.authorization}`)
  expect([seen(sandbox), seen(live)]).toEqual([
    ['/v1?size=small Bearer for-development'],
    ['/v1?size=large Bearer for-production'],
  ])
  expect([await select('TABLE two_dev.a'), await select('TABLE two.a')].map(({ length }) => length)).toEqual([1, 2])
  await expect(deploy(id)).rejects.toMatchObject({ fix: expect.stringContaining('new destination') })
  await expect(store({ name: 'two_dev', url: live.url })).rejects.toThrow('both load into')
})

test('a query with no schema reads the tables of its own environment', async () => {
  const api = await serve(() => numbered(7, 7))
  const each = { calls: [{ forEach: { sql: 'select id from ids' }, path: '/{{ item.id }}', table: 'each' }] }
  const { id } = await store({ name: 'own', url: api.url, environments: {}, syncs: { ids: simple('ids'), each } })
  for (const sync of ['ids', 'each']) await ended(await startRun(id, sync))
  expect(api.requests.map(({ path }) => path)).toEqual(['/ids', '/7'])
})

test('a parameter of one run cannot send a secret elsewhere', async () => {
  const [own, other] = [await serve(() => []), await serve(() => [])]
  const source = {
    name: 'bound',
    url: '{{ params.base }}',
    params: { base: own.url },
    headers: { 'x-key': '{{ secrets.key }}' },
    syncs: { a: simple('a') },
  }
  const { id } = await store(source, { key: 'key-12345' })
  await expect(enqueueRun({ sourceId: id, sync: 'a', params: { base: other.url } })).rejects.toThrow('new destination')
  await expect(enqueueRun({ sourceId: id, sync: 'a', params: { bse: 1 } })).rejects.toThrow('no parameter "bse"')
})

test('pruning takes logs first, then runs, and leaves the last run of each sync', async () => {
  const api = await serve(() => numbered(1, 1))
  const { id: sourceId } = await store({ name: 'old', url: api.url, syncs: { daily } })
  const [old, last] = [await ended(await startRun(sourceId, 'daily')), await ended(await startRun(sourceId, 'daily'))]
  await startBackfill({ sourceId, sync: 'daily', from: '2024-03-01', to: '2024-03-01' })
  await untilIdle()
  const pruneIn = (days) => pruneHistory(retentionOf({}), new Date(Date.now() + days * 86_400_000))
  await audit({ what: 'Rotate key' })
  await pruneIn(15)
  expect([await getRunDetails(old.id), (await listRuns({ sourceId })).length]).toEqual([null, 3])
  await pruneIn(91)
  expect([await listRuns({ sourceId }), await listBackfills({ sourceId })]).toMatchObject([[{ id: last.id }], []])
  expect(await getRunDetails(last.id)).not.toBeNull()
  expect(await listAudit(9)).toHaveLength(1)
  await pruneIn(366)
  expect(await listAudit(9)).toEqual([])
})
