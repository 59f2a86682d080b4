// The syncs in production: one row each, so that a page of them never reads the history.
import { InletError } from '../model/errors'
import { nextTime } from '../model/schedule'
import { getPrisma } from './client'
import type { DeployedSync } from './generated/client'
import { inTurn } from './queue'
import { ACTIVE } from './runs'

export type { DeployedSync }

export interface SyncHealth extends DeployedSync {
  sourceName: string
  /** The run that is under way, or else the next in the queue. */
  active: { id: string; status: 'queued' | 'running' } | null
}

export type SyncSettings = Pick<
  DeployedSync,
  'sync' | 'schedule' | 'timezone' | 'isDated' | 'notifies' | 'after' | 'groups'
>

const firstTimeOf = ({ schedule, timezone }: SyncSettings) =>
  schedule ? nextTime({ cron: schedule, timezone }, new Date()) : null

/** By source and name. Backfills count neither as `active` nor as the last result. */
export async function listSyncs({
  sourceId,
  sync,
  group,
}: {
  sourceId?: string
  sync?: string
  group?: string
} = {}): Promise<SyncHealth[]> {
  const prisma = await getPrisma()
  const [syncs, runs] = await Promise.all([
    prisma.deployedSync.findMany({
      where: { sourceId, sync, groups: group === undefined ? undefined : { has: group } },
      include: { source: { select: { name: true } } },
      orderBy: [{ source: { name: 'asc' } }, { sync: 'asc' }],
    }),
    prisma.run.findMany({
      where: { sourceId, sync, environment: 'production', status: { in: ACTIVE }, backfillId: null },
      select: { id: true, status: true, sourceId: true, sync: true },
      orderBy: { number: 'desc' },
    }),
  ])
  const active = new Map(runs.map(({ sourceId, sync, ...run }) => [sourceId + sync, run as SyncHealth['active']]))
  return syncs.map(({ source, ...row }) => ({
    ...row,
    sourceName: source.name,
    active: active.get(row.sourceId + row.sync) ?? null,
  }))
}

export async function listGroups(): Promise<{ name: string; syncs: number }[]> {
  return (await getPrisma()).$queryRaw`
    SELECT name, count(*)::int AS syncs FROM _inlet_app.deployed_syncs, unnest(groups) name GROUP BY name ORDER BY name`
}

/** A paused sync is started neither by its schedule nor by `after`. The times that pass meanwhile are not made up. */
export function pauseSync(sourceId: string, sync: string, paused: boolean): Promise<void> {
  return inTurn(sourceId, async ({ deployedSync }) => {
    const where = { sourceId_sync: { sourceId, sync } }
    const row = await deployedSync.findUnique({ where })
    if (!row)
      throw new InletError({
        code: 'usage',
        message: `No sync "${sync}" is in production.`,
        fix: 'Save or deploy it first.',
      })
    if (row.paused !== paused)
      await deployedSync.update({ where, data: { paused, nextRunAt: paused ? null : firstTimeOf(row) } })
  })
}

/** Makes these the source's syncs in production. With `ifLatest`, a version that has been overtaken changes nothing. */
export function storeDeployment(
  sourceId: string,
  version: number,
  syncs: SyncSettings[],
  ifLatest = false,
): Promise<void> {
  return inTurn(sourceId, async ({ deployedSync, source }) => {
    const current = await source.findUnique({ where: { id: sourceId } })
    if (!current || (ifLatest && current.version !== version)) return
    await source.update({ where: { id: sourceId }, data: { deployedVersion: version, deployedAt: new Date() } })
    const earlier = new Map((await deployedSync.findMany({ where: { sourceId } })).map((row) => [row.sync, row]))
    await deployedSync.deleteMany({ where: { sourceId } })
    const data = syncs.map((settings) => {
      const old = earlier.get(settings.sync)
      const isSame = old?.schedule === settings.schedule && old.timezone === settings.timezone
      return { ...old, ...settings, sourceId, nextRunAt: isSame || old?.paused ? old.nextRunAt : firstTimeOf(settings) }
    })
    await deployedSync.createMany({ data })
  })
}
