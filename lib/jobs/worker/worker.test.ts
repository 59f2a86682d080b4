// Real worker processes on one Postgres server: `scripts/with-postgres npm test`.
import { describe, expect, test } from 'vitest'
import { numbered, serve } from '../../../test/api'
import { ended, select, spawnWorker, store, until, untilIdle, useStore } from '../../../test/jobs'
import { addRuns, inTurn } from '../../store/queue'
import { getRun, listRuns } from '../../store/runs'
import { cancelRun, enqueueRun } from '../runs'

/** Five pages. The first request for the fourth is held until `release`. */
async function pagedSource(name) {
  let release
  let isHeld = false
  const held = new Promise((resolve) => {
    release = resolve
  })
  const api = await serve(async ({ query }) => {
    const page = Number(query.page ?? 1)
    if (page === 4 && !isHeld) {
      isHeld = true
      await held
    }
    return { data: numbered(page * 10 - 9, page * 10), next: page < 5 ? page + 1 : null }
  })
  const call = {
    path: '/',
    paginate: { type: 'cursor', from: '/next', param: 'page' },
    records: '/data',
    table: { name: 't', write: 'append' },
  }
  const { id } = await store({ name, url: api.url, syncs: { s: { calls: [call] } } })
  const run = await enqueueRun({ sourceId: id, sync: 's' })
  await until(() => isHeld).toBe(true)
  await until(() =>
    select(`SELECT FROM _inlet.syncs WHERE source = '${name}' AND checkpoint IS NOT NULL`),
  ).toHaveLength(1)
  return { api, run, release, rows: () => select(`TABLE ${name}.t`) }
}

/** As if its worker had been silent for a minute, which spares the test that wait. */
const age = () =>
  select(
    `UPDATE _inlet_app.runs SET heartbeat_at = now() - interval '1 minute'; UPDATE _inlet.syncs SET heartbeat_at = now() - interval '1 minute'`,
  )

describe.skipIf(!process.env.TEST_DATABASE_URL)('workers', { timeout: 400_000 }, () => {
  useStore()

  test('three share 300 runs, one is killed on the way, and each run is published once', async () => {
    const workers = await Promise.all([1, 2, 3].map(() => spawnWorker('--concurrency', '3')))
    const [victim] = workers
    const api = await serve(async ({ number, query }) => {
      const mine = `SELECT FROM _inlet_app.runs WHERE status = 'running' AND owner LIKE '%:${victim.pid}' AND sync = '${query.sync}'`
      if (number >= 100 && !victim.killed && (await select(mine)).length > 0) victim.kill('SIGKILL')
      return [{ date: query.date }]
    })
    const names = numbered(1, 30).map(({ id }) => `s${id}`)
    const callsOf = (sync) => [
      { path: '/', query: { sync, date: '{{ run.date }}' }, table: { name: sync, write: 'append' } },
    ]
    const { id: sourceId } = await store({
      name: 'many',
      url: api.url,
      syncs: Object.fromEntries(names.map((sync) => [sync, { calls: callsOf(sync) }])),
    })
    const dates = numbered(10, 19).map(({ id }) => `2024-01-${id}`)
    await inTurn(sourceId, async (transaction) => {
      for (const sync of names)
        await addRuns(
          transaction,
          { sourceId, sync, environment: 'production' },
          dates.map((date) => ({ version: 1, trigger: 'api', date })),
        )
    })
    await untilIdle(360_000)

    const runs = await listRuns({ sourceId, limit: 1000 })
    expect(runs.filter(({ status }) => status === 'succeeded')).toHaveLength(300)
    expect(new Set(runs.map(({ owner }) => owner)).size).toBe(3)
    expect(runs.some(({ takeovers }) => takeovers > 0)).toBe(true)
    for (const sync of names) {
      expect(await select(`SELECT date::text FROM many.${sync} ORDER BY 1`)).toEqual(dates.map((date) => ({ date })))
      const own = runs.filter((run) => run.sync === sync)
      expect(own.slice(1).every((earlier, index) => earlier.finishedAt <= own[index].startedAt)).toBe(true)
    }
  })

  test.each([
    ['SIGKILL', 1],
    ['SIGTERM', 0],
  ])('after %s another worker resumes the run', async (signal, takeovers) => {
    const first = await spawnWorker()
    const { api, run, rows } = await pagedSource(signal.toLowerCase())
    first.kill(signal)
    expect(await first.exited).toEqual(takeovers ? [null, signal] : [0, null])
    await spawnWorker()
    expect(await ended(run)).toMatchObject({
      status: 'succeeded',
      attempt: 2,
      takeovers,
      summary: { resumedRows: expect.any(Number) },
    })
    expect(api.requests.filter(({ query }) => !query.page)).toHaveLength(1)
    expect(await rows()).toHaveLength(50)
  })

  test('a paused worker that wakes publishes nothing', async () => {
    const [paused, { run, rows, release }] = [await spawnWorker(), await pagedSource('paused')]
    const other = await spawnWorker()
    paused.kill('SIGSTOP')
    release()
    await until(() => age().then(async () => (await getRun(run)).attempt)).toBe(2)
    const taken = await ended(run)
    expect(taken).toMatchObject({ status: 'succeeded', owner: expect.stringContaining(`:${other.pid}`) })
    paused.kill('SIGCONT')
    paused.kill('SIGTERM')
    await paused.exited
    expect(await rows()).toHaveLength(50)
    expect(await getRun(run)).toEqual({ ...taken, heartbeatAt: expect.any(Date) })
  })

  test('a run that was published just before its worker died is not run again, even if it was cancelled', async () => {
    const first = await spawnWorker()
    const { api, run, rows, release } = await pagedSource('published')
    const { sourceId } = await getRun(run)
    // While the test has the source's turn, the worker can publish, but cannot record that it did.
    await inTurn(sourceId, async () => {
      release()
      await until(() => select(`SELECT FROM _inlet.published WHERE run = '${run}'`)).toHaveLength(1)
      first.kill('SIGKILL')
      await first.exited
    })
    await cancelRun(run)
    await spawnWorker()
    expect(await ended(run)).toMatchObject({ status: 'succeeded', takeovers: 1, rows: 50 })
    expect([api.requests.length, (await rows()).length]).toEqual([5, 50])
  })

  test('a run is cancelled from another process', async () => {
    await spawnWorker()
    const { run, rows } = await pagedSource('cancelled')
    await cancelRun(run)
    expect((await ended(run)).status).toBe('cancelled')
    await expect(rows()).rejects.toThrow('does not exist')
  })

  test('a worker that loses its connection just as a job ends lives, and takes the next run', async () => {
    const worker = await spawnWorker('--concurrency', '1')
    const api = await serve(() => numbered(1, 3))
    const { id } = await store({ name: 'cut', url: api.url, syncs: { s: { calls: [{ path: '/', table: 't' }] } } })
    await select(`
      CREATE SEQUENCE cuts;
      CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF nextval('cuts') = 1 THEN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(1); END IF;
        RETURN OLD;
      END $$;
      CREATE TRIGGER cut BEFORE DELETE ON _inlet_jobs._private_jobs FOR EACH ROW EXECUTE FUNCTION cut()`)
    await ended(await enqueueRun({ sourceId: id, sync: 's' }))
    await until(() => select('SELECT FROM cuts WHERE is_called')).toHaveLength(1)
    const next = await Promise.race([ended(await enqueueRun({ sourceId: id, sync: 's' })), worker.exited])
    expect(next).toMatchObject({ status: 'succeeded' })
    await until(() => select(`SELECT FROM _inlet_app.workers WHERE name LIKE '%:${worker.pid}'`)).toHaveLength(1)
    worker.kill('SIGTERM')
    expect(await worker.exited).toEqual([0, null])
  })
})
