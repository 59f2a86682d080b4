// The runs table is the queue's truth. A graphile-worker job only calls a worker to one sync's line of runs.
import { createHash } from 'node:crypto'
import type { Environment } from '../model/schema/environment'
import { getPrisma } from './client'
import type { Prisma } from './generated/client'
import { ACTIVE, type Trigger } from './runs'
import { sourceIsGone } from './sources'

export const QUEUE_SCHEMA = '_inlet_jobs'

export type Transaction = Prisma.TransactionClient

/** The runs of one sync in one environment, which wait for each other. */
export interface Line {
  sourceId: string
  sync: string
  environment: Environment
}

export interface NewRun {
  version: number
  trigger: Trigger
  time?: Date | null
  date?: string | null
  params?: string | null
  full?: boolean
  backfillId?: string | null
  retryOf?: string
}

export const lineOf = ({ sourceId, sync, environment }: Line): Line => ({ sourceId, sync, environment })

/** Changes to one source's runs and schedules take turns. A process that freezes during its turn loses it. */
export async function inTurn<T>(sourceId: string, work: (transaction: Transaction) => Promise<T>): Promise<T> {
  return (await getPrisma()).$transaction(async (transaction) => {
    await transaction.$executeRaw`
      SELECT set_config('idle_in_transaction_session_timeout', '15s', true), pg_advisory_xact_lock(7177, hashtext(${sourceId}))`
    return work(transaction)
  })
}

/** Gives the ids of the new runs, which start in this order. */
export async function addRuns(transaction: Transaction, line: Line, runs: NewRun[]): Promise<string[]> {
  if (runs.length === 0) return []
  if (!(await transaction.source.count({ where: { id: line.sourceId } }))) throw sourceIsGone()
  const data = runs.map((run) => ({ ...run, ...lineOf(line), status: 'queued' as const }))
  const added = await transaction.run.createManyAndReturn({ data, select: { id: true } })
  await callWorker(transaction, line, runs[0]?.trigger)
  return added.map(({ id }) => id)
}

/** Someone who waits for a run goes ahead of the schedules, and they go ahead of backfills. */
export async function callWorker(transaction: Transaction, line: Line, trigger?: Trigger): Promise<void> {
  const priority = trigger === 'manual' || trigger === 'retry' ? 0 : trigger === 'backfill' ? 2 : 1
  await addJob(transaction, 'run', lineOf(line), priority)
}

/** Jobs with one key are one job, until a worker takes it. */
export const jobKeyOf = (payload: object) => createHash('sha256').update(JSON.stringify(payload)).digest('hex')

export async function addJob(
  transaction: Transaction,
  task: 'run' | 'notify',
  payload: object,
  priority = 0,
): Promise<void> {
  // The first worker to start makes the schema, and then looks for runs that are waiting.
  const [schema] = await transaction.$queryRaw<{ ready: boolean }[]>`
    SELECT to_regclass('_inlet_jobs.jobs') IS NOT NULL AS ready`
  if (!schema?.ready) return
  const json = JSON.stringify(payload)
  await transaction.$executeRaw`
    SELECT FROM _inlet_jobs.add_job(${task}, ${json}::text::json, max_attempts => 3, job_key => ${jobKeyOf(payload)},
      priority => ${priority}::int, job_key_mode => 'preserve_run_at')`
}

/** Ends the runs that never started, and asks the workers of the others to stop. Gives how many there were. */
export function requestCancel(
  which: Partial<Line> & { sourceId: string; id?: string; backfillId?: string | null },
): Promise<number> {
  return inTurn(which.sourceId, async ({ run }) => {
    const waiting = await run.updateMany({
      where: { ...which, status: 'queued', attempt: 0 },
      data: { status: 'cancelled', finishedAt: new Date(), problem: { code: 'cancelled', message: 'Cancelled.' } },
    })
    // One that has been taken before may have published, which only a worker can find out.
    const taken = await run.updateMany({ where: { ...which, status: { in: ACTIVE } }, data: { cancelling: true } })
    return waiting.count + taken.count
  })
}

/** For a source that has a sync in production. */
export async function deployedVersionOf({ source }: Transaction, id: string): Promise<number> {
  const found = await source.findUnique({ where: { id }, select: { deployedVersion: true } })
  if (!found?.deployedVersion) throw sourceIsGone()
  return found.deployedVersion
}
