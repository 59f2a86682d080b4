import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { answer, serve } from '../../test/api'
import { useWarehouse } from '../../test/warehouse'
import { parseSource } from '../model/parse'
import { runSync } from '../warehouse/run-sync'
import { DEMO_PATH, DEMO_TOKEN, handleDemo } from './handle'

const newSource = useWarehouse()

async function example(name) {
  const { pool, rows } = await newSource()
  const api = await serve(async ({ url, method, headers, body }) => {
    const response = await handleDemo(new Request(api.url + url, { method, headers, body: body || undefined }))
    return answer(response.status, await response.text())
  })
  const file = parseSource(readFileSync(`examples/${name}.yaml`, 'utf8'), name)
  const inputs = { secrets: { token: DEMO_TOKEN }, params: { demo_url: api.url + DEMO_PATH } }
  const run = (sync, options = {}) => runSync(pool, file, sync, { ...inputs, ...options })
  return { rows, run }
}

test.each([
  ['time-range', 'footfall', 'by_day', 'min(create_time)::time, max(create_time)::time', '24|00:00:00|23:00:00'],
  ['pages', 'customers', 'snapshots', 'count(DISTINCT name)', '240|240'],
  ['post', 'footfall', 'by_post', "min(door_name), bool_and(to_char(create_time, 'YYYYMMDD') = ds)", '24|Door 16|t'],
  [
    'for-each',
    'weather',
    'by_city',
    "string_agg(city, ' ' ORDER BY city), max(max_temperature - min_temperature)",
    '3|chengdu hangzhou shanghai|7',
  ],
])(
  'the DataWorks example %s fills one partition a day, however often it is run',
  async (name, sync, schema, facts, expected) => {
    const { rows, run } = await example(`dataworks-${name}`)
    for (const date of ['2025-01-04', '2025-01-05', '2025-01-04']) await run(sync, { date })
    expect(await rows(`SELECT ds, count(*), ${facts} FROM ${schema}.${sync} GROUP BY 1 ORDER BY 1`)).toEqual([
      `20250104|${expected}`,
      `20250105|${expected}`,
    ])
  },
)

test('the Infoworks full load replaces its table', async () => {
  const { rows, run } = await example('infoworks-full')
  for (const _ of [1, 2]) expect((await run('prices')).rows).toBe(120)
  expect(await rows('SELECT count(*) FROM full_load.prices')).toEqual(['120'])
})

test('the Infoworks append load adds only what is new', async () => {
  const { rows, run } = await example('infoworks-append')
  const now = vi.spyOn(Date, 'now')
  onTestFinished(() => now.mockRestore())
  const loadedOn = async (date) => {
    now.mockImplementation(() => Date.parse(date) + Math.round(performance.now()))
    return (await run('movements')).rows
  }
  expect([await loadedOn('2026-01-01'), await loadedOn('2026-01-01'), await loadedOn('2026-01-04')]).toEqual([
    365, 0, 3,
  ])
  expect(await rows('SELECT count(*), max(batch) FROM append_load.movements')).toEqual(['368|368'])
})

test('the Infoworks change loads take one group a run, and merge by timestamp', async () => {
  const { rows, run } = await example('infoworks-changes')
  const counts = []
  for (const _ of [1, 2, 3, 4]) {
    await run('prices')
    counts.push(...(await rows('SELECT count(*) - count(_valid_to), count(_valid_to) FROM change_load.prices')))
  }
  expect(counts).toEqual(['120|0', '119|3', '117|9', '117|9'])
  expect([await run('orders'), await run('orders')].map(({ tables }) => tables[0].rows)).toEqual([1250, 1])
  expect(await rows('SELECT count(DISTINCT _parent_id) FROM change_load.order_items')).toEqual(['1250'])
})
