import { expect, test } from 'vitest'
import { store, useStore } from '../../test/jobs'
import { getPrisma } from './client'
import { rankSyncs, recentStatuses } from './health'
import { listSyncs } from './syncs'

useStore()

test('syncs in trouble come first, and recent runs are those of production alone', async () => {
  const names = ['a_new', 'b_fine', 'c_late', 'd_failing']
  const syncs = names.map((name) => [name, { groups: [`in_${name[0]}`], calls: [{ path: '/', table: { name } }] }])
  const { id: sourceId } = await store({ name: 'shop', url: 'http://127.0.0.1', syncs: Object.fromEntries(syncs) })
  const { deployedSync, run } = await getPrisma()
  await deployedSync.updateMany({ where: { sync: 'b_fine' }, data: { lastSuccessAt: new Date() } })
  await deployedSync.updateMany({ where: { sync: 'c_late' }, data: { nextRunAt: new Date(Date.now() - 600_000) } })
  await deployedSync.updateMany({ where: { sync: 'd_failing' }, data: { failures: 1 } })
  const runs = [
    { status: 'cancelled' },
    { status: 'succeeded' },
    { status: 'failed' },
    { status: 'succeeded', environment: 'development' },
  ]
  for (const each of runs) await run.create({ data: { sourceId, version: 1, sync: 'd_failing', ...each } })

  const ranked = rankSyncs(await listSyncs(), '')
  expect(ranked.map(({ sync, standing }) => `${sync} ${standing}`)).toEqual([
    'd_failing failing',
    'c_late late',
    'b_fine healthy',
    'a_new idle',
  ])
  expect(await recentStatuses(ranked, 2)).toEqual([['succeeded', 'failed'], [], [], []])
  expect(rankSyncs(ranked, ' SHOP  in_b').map(({ sync }) => sync)).toEqual(['b_fine'])
})
