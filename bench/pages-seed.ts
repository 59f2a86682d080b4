// An installation that has been busy for months.
import { stringify } from 'yaml'
import { addSource } from '../lib/jobs/save-sources'
import { getDatabase, getPrisma } from '../lib/store/client'
import type { RunDetails } from '../lib/store/run-details'
import { prepareBookkeeping } from '../lib/warehouse/bookkeeping'
import { recordTable } from '../lib/warehouse/catalog'

export const [SOURCES, SYNCS_EACH, RUNS_EACH] = [100, 10, 100]

/** The schedules fire once a year, half a year from now, so that nothing runs while pages are timed. */
function textOf(name: string, more = {}): string {
  const schedule = `0 6 1 ${((new Date().getUTCMonth() + 6) % 12) + 1} *`
  const syncOf = (name: string) => ({
    schedule,
    groups: ['nightly'],
    calls: [
      {
        path: `/${name}`,
        records: '/data',
        paginate: { type: 'cursor', from: '/next', param: 'cursor' },
        table: { name, key: ['id'] },
      },
    ],
  })
  const syncs = Object.fromEntries(
    Array.from({ length: SYNCS_EACH }, (_, index) => [`table_${index}`, syncOf(`table_${index}`)]),
  )
  return stringify({ name, url: 'https://api.example.com', ...more, syncs }, { aliasDuplicateObjects: false })
}

const RUNS = `
  INSERT INTO _inlet_app.runs (id, source_id, version, sync, trigger, status, queued_at, started_at, finished_at, rows, summary, problem)
  SELECT gen_random_uuid(), source_id, 1, sync, 'schedule', (CASE WHEN failed THEN 'failed' ELSE 'succeeded' END)::_inlet_app.run_status,
    time, time, time + took * interval '1 ms', CASE WHEN NOT failed THEN rows END,
    CASE WHEN NOT failed THEN json_build_object('sync', sync, 'rows', rows, 'requests', 1500, 'retries', 0, 'bytes', rows * 900,
      'milliseconds', took, 'walks', '[]'::json, 'warnings', '[]'::json, 'tables', json_build_array(json_build_object(
        'name', sync, 'write', 'merge', 'rows', rows, 'schemaChanges', '[]'::json,
        'changes', json_build_object('added', rows / 9, 'changed', rows / 30, 'deleted', 0)))) END,
    CASE WHEN failed THEN json_build_object('code', 'status', 'message', 'GET /' || sync || ' was answered with 503 Service Unavailable.') END
  FROM (
    SELECT source_id, sync, now() - age * interval '1 hour' AS time, random() < 0.01 AS failed,
      (20000 + random() * 9000)::int AS rows, (9000 + random() * 6000)::int AS took
    FROM generate_series(${RUNS_EACH}, 1, -1) age, _inlet_app.deployed_syncs
  ) made ORDER BY time;
  UPDATE _inlet_app.deployed_syncs s
  SET (last_run_id, last_status, last_finished_at, last_rows, last_error, failures, last_success_at) = (
    SELECT id, status, finished_at, rows, problem ->> 'message', (status = 'failed')::int, finished_at - (status = 'failed')::int * interval '1 hour'
    FROM _inlet_app.runs r WHERE r.source_id = s.source_id AND r.sync = s.sync ORDER BY number DESC LIMIT 1)`

/** As long as a log gets. */
function longestLog(start: Date, end: Date): RunDetails {
  const [startedAt, endedAt] = [start.toISOString(), end.toISOString()]
  const requests = Array.from({ length: 1500 }, (_, index) => ({
    number: index + 1,
    time: startedAt,
    method: 'GET',
    url: `https://api.example.com/table_0?cursor=${index * 7919}`,
    milliseconds: 40,
    ...(index % 3 === 0 ? { status: 200, bytes: 18_000 } : { status: 503, error: 'Service Unavailable' }),
  }))
  const timeline = [
    { call: 'calls.0', label: 'GET /table_0', startedAt, endedAt, requests: 1500, errors: 1000, bytes: 9e6 },
  ]
  return { run: { time: startedAt, date: startedAt.slice(0, 10) }, params: {}, timeline, requests, requestCount: 1500 }
}

/** Fills this process's database, and gives the ids that the pages need. */
export async function seed(tableRows: number) {
  const [{ pool }, prisma] = [await getDatabase(), await getPrisma()]
  const source = await addSource(textOf('shop_0'), {})
  for (let number = 1; number < SOURCES; number++) await addSource(textOf(`shop_${number}`), {})
  const staged = await addSource(
    textOf('staged', { environments: { development: { url: 'https://test.example.com' } } }),
    {},
  )
  await pool.query(RUNS)

  const line = { sourceId: source.id, sync: 'table_0', environment: 'production' as const }
  const run = await prisma.run.findFirstOrThrow({
    where: { ...line, status: 'succeeded' },
    orderBy: { number: 'desc' },
  })
  const details = JSON.stringify(longestLog(run.queuedAt, run.finishedAt ?? run.queuedAt))
  await pool.query('INSERT INTO _inlet_app.run_logs VALUES ($1, $2)', [run.id, details])
  const backfill = await prisma.backfill.create({
    data: { ...line, sync: 'table_1', from: '2024-01-01', to: '2024-12-31', parallelism: 4 },
  })
  await pool.query(
    `INSERT INTO _inlet_app.runs (id, source_id, version, sync, trigger, status, date, backfill_id, started_at, finished_at, rows)
     SELECT gen_random_uuid(), $1, 1, 'table_1', 'backfill', 'succeeded', to_char(date '2024-01-01' + day, 'YYYY-MM-DD'), $2, now(), now(), 500
     FROM generate_series(0, 365) day`,
    [source.id, backfill.id],
  )

  await prepareBookkeeping(pool)
  await pool.query(`
    CREATE SCHEMA shop_0;
    CREATE TABLE shop_0.table_0 AS SELECT id::bigint, 'Customer ' || id % 9973 AS customer, round(random()::numeric * 500, 2) AS total,
      timestamptz '2024-01-01' + id * interval '1 second' AS created_at FROM generate_series(1, ${tableRows}) id;
    ALTER TABLE shop_0.table_0 ADD PRIMARY KEY (id)`)
  await recordTable(pool, { source: 'shop_0', sync: 'table_0', name: 'table_0' }, [], ['id'])
  await pool.query('VACUUM ANALYZE')
  return { source: source.id, staged: staged.id, run: run.id, backfill: backfill.id }
}
