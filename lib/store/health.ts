// How the syncs in production are doing, for a list of them.
import { getPrisma } from './client'
import type { RunStatus } from './runs'
import type { SyncHealth } from './syncs'

/** What needs attention comes first. */
export const STANDINGS = ['failing', 'late', 'running', 'healthy', 'idle'] as const
export type Standing = (typeof STANDINGS)[number]

const LATE_MS = 5 * 60_000

function standingOf({ failures, nextRunAt, active, paused, lastSuccessAt }: SyncHealth, now = Date.now()): Standing {
  if (failures > 0) return 'failing'
  if (nextRunAt && now - nextRunAt.getTime() > LATE_MS) return 'late'
  if (active) return 'running'
  return lastSuccessAt && !paused ? 'healthy' : 'idle'
}

/** The syncs whose source, name and groups hold every word, those in trouble first. */
export function rankSyncs(syncs: SyncHealth[], search: string): (SyncHealth & { standing: Standing })[] {
  const words = search.toLowerCase().split(/\s+/)
  return syncs
    .filter(({ sourceName, sync, groups }) =>
      words.every((word) => `${sourceName}.${sync} ${groups.join(' ')}`.toLowerCase().includes(word)),
    )
    .map((sync) => ({ ...sync, standing: standingOf(sync) }))
    .sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing))
}

/** The statuses of each sync's last runs in production, oldest first. Backfills do not count. */
export async function recentStatuses(
  syncs: { sourceId: string; sync: string }[],
  limit: number,
): Promise<RunStatus[][]> {
  const rows = await (await getPrisma()).$queryRaw<{ statuses: RunStatus[] }[]>`
    SELECT ARRAY(
      SELECT status::text FROM _inlet_app.runs r
      WHERE r.source_id = s.source_id AND r.sync = s.sync AND environment = 'production' AND backfill_id IS NULL
      ORDER BY number DESC LIMIT ${limit}
    ) AS statuses
    FROM unnest(${syncs.map(({ sourceId }) => sourceId)}::text[], ${syncs.map(({ sync }) => sync)}::text[])
      WITH ORDINALITY s (source_id, sync, place)
    ORDER BY place`
  return rows.map(({ statuses }) => statuses.reverse())
}

export async function countSources(): Promise<{ all: number; undeployed: number }> {
  const { source } = await getPrisma()
  const [all, undeployed] = await Promise.all([source.count(), source.count({ where: { deployedVersion: null } })])
  return { all, undeployed }
}
