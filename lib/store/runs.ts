import { hostname } from 'node:os'
import { codeOf } from '../database/files'
import { isRunning } from '../database/is-running'
import type { Outcome, Progress } from '../engine/reports'
import type { Problem } from '../model/errors'
import { getPrisma } from './client'
import type { Prisma, Run as Row, RunStatus } from './generated/client'
import { sourceIsGone } from './sources'

export type { RunStatus }

/** One run of one sync. `Summary` is the type that the caller gave to `finishRun`. */
export interface Run<Summary = Outcome> {
  id: string
  sourceId: string
  version: number
  sync: string
  status: RunStatus
  startedAt: Date
  finishedAt: Date | null
  progress: Progress | null
  summary: Summary | null
  problem: Problem | null
}

export interface RunEnding {
  status: Exclude<RunStatus, 'running'>
  progress?: Progress
  summary?: object
  problem?: Problem
}

const NEWEST_FIRST = [{ startedAt: 'desc' }, { id: 'desc' }] satisfies Prisma.RunOrderByWithRelationInput[]
const SILENCE_MS = 10 * 60_000
const INTERRUPTED: Problem = {
  code: 'cancelled',
  message: 'Inlet stopped before this run was finished.',
  fix: 'Run the sync again.',
}

const toRun = <Summary>({ owner: _owner, updatedAt: _updatedAt, ...run }: Row) => run as Run<Summary>
const toJson = (value: object | undefined): Prisma.InputJsonValue | undefined =>
  value && JSON.parse(JSON.stringify(value))

export async function createRun<Summary = Outcome>({
  sourceId,
  version,
  sync,
}: Pick<Run, 'sourceId' | 'version' | 'sync'>): Promise<Run<Summary>> {
  const prisma = await getPrisma()
  try {
    return toRun(
      await prisma.run.create({
        data: { sourceId, version, sync, status: 'running', owner: `${hostname()}:${process.pid}` },
      }),
    )
  } catch (error) {
    throw codeOf(error) === 'P2003' ? sourceIsGone() : error
  }
}

/** Progress that arrives after the end is ignored. */
export async function updateRun(id: string, { progress }: { progress: Progress }): Promise<void> {
  await (await getPrisma()).run.updateMany({ where: { id, status: 'running' }, data: { progress: toJson(progress) } })
}

export async function finishRun(id: string, { status, progress, summary, problem }: RunEnding): Promise<void> {
  const reports = { progress: toJson(progress), summary: toJson(summary), problem: toJson(problem) }
  const data = { status, finishedAt: new Date(), ...reports }
  await (await getPrisma()).run.updateMany({ where: { id, status: 'running' }, data })
}

export async function getRun<Summary = Outcome>(id: string): Promise<Run<Summary> | null> {
  const row = await (await getPrisma()).run.findUnique({ where: { id } })
  return row && toRun(row)
}

/** Newest first. */
export async function listRuns<Summary = Outcome>({
  sourceId,
  sync,
  limit = 50,
}: {
  sourceId?: string
  sync?: string
  limit?: number
} = {}): Promise<Run<Summary>[]> {
  const rows = await (await getPrisma()).run.findMany({ where: { sourceId, sync }, orderBy: NEWEST_FIRST, take: limit })
  return rows.map(toRun<Summary>)
}

/** The newest run of each sync, of one source or of all. */
export async function latestRuns<Summary = Outcome>(sourceId?: string): Promise<Run<Summary>[]> {
  const prisma = await getPrisma()
  // Prisma's `distinct` would fetch every run and choose in memory.
  const latest = await prisma.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT ON (source_id, sync) id FROM _inlet_app.runs
    WHERE ${sourceId ?? null}::text IS NULL OR source_id = ${sourceId ?? null}
    ORDER BY source_id, sync, started_at DESC, id DESC`
  const rows = await prisma.run.findMany({ where: { id: { in: latest.map(({ id }) => id) } }, orderBy: NEWEST_FIRST })
  return rows.map(toRun<Summary>)
}

/** Fails the runs that dead processes left running, and counts them. Call it while this process has none of its own. */
export async function failAbandonedRuns(): Promise<number> {
  const running = await (await getPrisma()).run.findMany({ where: { status: 'running' } })
  const abandoned = running.filter(({ owner, updatedAt }) => {
    const [host, pid] = owner.split(':')
    // A process on another machine can be judged only by its silence.
    if (host !== hostname()) return Date.now() - updatedAt.getTime() > SILENCE_MS
    return Number(pid) === process.pid || !isRunning(Number(pid))
  })
  for (const { id } of abandoned) await finishRun(id, { status: 'failed', problem: INTERRUPTED })
  return abandoned.length
}
