import { afterEach, expect, onTestFinished, test } from 'vitest'
import { serve } from '../../test/api'
import { store, untilIdle, useStore } from '../../test/jobs'
import { getPrisma } from '../store/client'
import { listRuns } from '../store/runs'
import { listSyncs, pauseSync } from '../store/syncs'
import { saveVersion } from './save-sources'
import { fireSchedules } from './schedules'
import { startWorker } from './worker/worker'

useStore()
afterEach(async () => (await getPrisma()).source.deleteMany())

const plain = [{ path: '/plain', query: { at: '{{ run.time }}' }, table: 'plain' }]
const dated = (name) => [
  { path: `/${name}`, query: { at: '{{ run.time }}' }, table: { name, partition: { day: '{{ run.date }}' } } },
]
const downSince = async (time) =>
  (await getPrisma()).deployedSync.updateMany({
    where: { schedule: { not: null } },
    data: { nextRunAt: new Date(time) },
  })

test('after downtime a dated sync gets a run for each missed date, in order, and any other gets one', async () => {
  const api = await serve(() => [{ id: 1 }])
  const when = { schedule: '0 6,18 * * *', timezone: 'Europe/Paris' }
  const syncs = {
    dated: { ...when, calls: dated('dated') },
    plain: { ...when, calls: plain },
    next: { timezone: when.timezone, after: ['dated'], calls: dated('next') },
  }
  const { id } = await store({ name: 'late', url: api.url, syncs })
  await downSince('2024-03-29T17:00Z')
  const now = new Date('2024-04-01T12:00Z')
  await Promise.all([fireSchedules(now), fireSchedules(now), fireSchedules(now)])
  expect((await listRuns({ sync: 'dated' })).map(({ date }) => date).reverse()).toEqual([
    '2024-03-28',
    '2024-03-29',
    '2024-03-30',
    '2024-03-31',
  ])
  expect((await listSyncs({ sync: 'plain' }))[0].nextRunAt).toEqual(new Date('2024-04-01T16:00Z'))

  for (const sync of ['dated', 'plain']) await pauseSync(id, sync, true)
  onTestFinished((await startWorker(4)).stop)
  await untilIdle()
  const timesOf = (name) => api.requests.filter(({ path }) => path === `/${name}`).map(({ query }) => query.at)
  const missed = ['2024-03-29T17:00:00Z', '2024-03-30T17:00:00Z', '2024-03-31T16:00:00Z', '2024-04-01T04:00:00Z']
  expect(['dated', 'next', 'plain'].map(timesOf)).toEqual([missed, missed, missed.slice(-1)])
}, 60_000)

test('a slow sync builds up no queue, and an edit keeps the time that is due', async () => {
  const source = { name: 'slow', url: 'https://example.com', syncs: { plain: { schedule: '* * * * *', calls: plain } } }
  const { id } = await store(source)
  await downSince('2024-01-01T00:00Z')
  await saveVersion(id, JSON.stringify({ ...source, description: 'Edited' }), 1)
  await fireSchedules(new Date('2024-06-01T00:00:30Z'))
  await fireSchedules(new Date('2024-06-01T00:01:30Z'))
  expect(await listRuns()).toMatchObject([{ trigger: 'schedule', version: 2, time: new Date('2024-06-01T00:01Z') }])
})
