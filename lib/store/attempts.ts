// A worker's hold on a run. Each write names its attempt, so a worker that was taken for dead can change nothing.
import type { Progress } from '../engine/reports'
import type { Problem } from '../model/errors'
import type { RunSummary } from '../warehouse/run-sync'
import { getPrisma } from './client'
import { followUp } from './follow-up'
import type { Prisma, Run as Row } from './generated/client'
import { callWorker, inTurn, jobKeyOf, type Line, lineOf, type Transaction } from './queue'
import type { RunDetails } from './run-details'
import { SILENCE_SECONDS } from './workers'

export type Attempt = Row & { isSideBySide: boolean }

export interface RunEnding {
  status: 'succeeded' | 'failed' | 'cancelled'
  progress?: Progress
  summary?: RunSummary
  problem?: Problem
}

const toJson = (value: object | undefined): Prisma.InputJsonValue | undefined =>
  value && JSON.parse(JSON.stringify(value))
const held = ({ id, attempt }: Pick<Row, 'id' | 'attempt'>) => ({ id, attempt, status: 'running' as const })

/** An interrupted run comes first, and a backfill's dates last. Only dates of one backfill may run side by side. */
async function nextIn({ run }: Transaction, line: Line) {
  const where = { ...lineOf(line), status: 'queued' as const }
  const first = (more: Prisma.RunWhereInput) =>
    run.findFirst({ where: { ...where, ...more }, orderBy: { number: 'asc' }, include: { backfill: true } })
  const next = (await first({ OR: [{ attempt: { gt: 0 } }, { backfillId: null }] })) ?? (await first({}))
  if (!next) return undefined
  const running = await run.findMany({ where: { ...where, status: 'running' }, select: { backfillId: true } })
  const hasRoom = running.length < (next.backfill?.parallelism ?? 1)
  return hasRoom && running.every(({ backfillId }) => backfillId === next.backfillId) ? next : undefined
}

async function callForNext(transaction: Transaction, line: Line): Promise<void> {
  const next = await nextIn(transaction, line)
  if (next) await callWorker(transaction, line, next.trigger)
}

/** Takes the next run of a line, if one may start now. */
export function claimRun(line: Line, owner: string): Promise<Attempt | undefined> {
  return inTurn(line.sourceId, async (transaction) => {
    const next = await nextIn(transaction, line)
    if (!next) return undefined
    const data = {
      status: 'running' as const,
      owner,
      attempt: next.attempt + 1,
      startedAt: next.startedAt ?? new Date(),
    }
    const run = await transaction.run.update({ where: { id: next.id }, data })
    await transaction.$executeRaw`UPDATE _inlet_app.runs SET heartbeat_at = clock_timestamp() WHERE id = ${run.id}`
    const isSideBySide = (next.backfill?.parallelism ?? 1) > 1
    if (isSideBySide) await callForNext(transaction, line)
    return { ...run, isSideBySide }
  })
}

/** Says that the run is alive, by the database's clock, and hears whether it should go on. */
export async function beat({ id, attempt }: Attempt, progress?: Progress): Promise<'go on' | 'cancel' | 'lost'> {
  const [row] = await (await getPrisma()).$queryRaw<{ cancelling: boolean }[]>`
    UPDATE _inlet_app.runs
    SET heartbeat_at = clock_timestamp(), progress = coalesce(${progress ? JSON.stringify(progress) : null}::text::json, progress)
    WHERE id = ${id} AND attempt = ${attempt} AND status = 'running' RETURNING cancelling`
  return row ? (row.cancelling ? 'cancel' : 'go on') : 'lost'
}

export async function saveDetails({ id, attempt }: Attempt, details: RunDetails, db?: Transaction): Promise<void> {
  await (db ?? (await getPrisma())).$executeRaw`
    INSERT INTO _inlet_app.run_logs (run_id, details)
    SELECT id, ${JSON.stringify(details)}::text::json FROM _inlet_app.runs WHERE id = ${id} AND attempt = ${attempt} AND status = 'running'
    ON CONFLICT (run_id) DO UPDATE SET details = excluded.details`
}

/** Records the ending together with all that follows from it. */
export function finishRun(run: Attempt, ending: RunEnding, details?: RunDetails): Promise<void> {
  const { status, progress, summary, problem } = ending
  const reports = { progress: toJson(progress), summary: toJson(summary), problem: toJson(problem) }
  return inTurn(run.sourceId, async (transaction) => {
    if (details) await saveDetails(run, details, transaction)
    const data = { status, finishedAt: new Date(), rows: summary?.rows, ...reports }
    const [ended] = await transaction.run.updateManyAndReturn({ where: held(run), data })
    if (!ended) return
    await followUp(transaction, ended, problem)
    await callForNext(transaction, run)
  })
}

/** Puts a run back at the head of its line, for another worker to carry on. */
export function handOn(run: Attempt): Promise<void> {
  return inTurn(run.sourceId, async (transaction) => {
    await transaction.run.updateMany({ where: held(run), data: { status: 'queued' } })
    await callForNext(transaction, run)
  })
}

type Watched = Line & Pick<Row, 'id' | 'attempt'> & { owner: string; isSilent: boolean }

/** Hands on the runs that have fallen silent, and those whose owner `isDead` for certain. */
export async function rescueRuns(isDead: (owner: string) => boolean): Promise<void> {
  const running = await (await getPrisma()).$queryRaw<Watched[]>`
    SELECT id, attempt, owner, source_id AS "sourceId", sync, environment::text,
      coalesce(heartbeat_at < now() - ${SILENCE_SECONDS} * interval '1 second', true) AS "isSilent"
    FROM _inlet_app.runs WHERE status = 'running'`
  for (const run of running.filter(({ isSilent, owner }) => isSilent || isDead(owner))) {
    await inTurn(run.sourceId, async (transaction) => {
      // It is looked at again, since its heartbeat may only have been waiting for the database.
      await transaction.$executeRaw`
        UPDATE _inlet_app.runs SET status = 'queued', takeovers = takeovers + 1
        WHERE id = ${run.id} AND attempt = ${run.attempt} AND status = 'running'
          AND (${isDead(run.owner)} OR coalesce(heartbeat_at < now() - ${SILENCE_SECONDS} * interval '1 second', true))`
      await callForNext(transaction, run)
    })
  }
}

/** Calls a worker to each line that waits with no job, as when runs were queued before any worker had started. */
export async function callForWaiting(): Promise<void> {
  const lines = await (await getPrisma()).$queryRaw<Line[]>`
    SELECT source_id AS "sourceId", sync, environment::text FROM _inlet_app.runs WHERE status IN ('queued', 'running')
    GROUP BY 1, 2, 3 HAVING bool_and(status = 'queued') ORDER BY min(number)`
  const jobs = await (await getPrisma()).$queryRaw<{ key: string }[]>`
    SELECT key FROM _inlet_jobs.jobs WHERE locked_at IS NULL AND attempts < max_attempts`
  const called = new Set(jobs.map(({ key }) => key))
  for (const line of lines) {
    if (!called.has(jobKeyOf(lineOf(line))))
      await inTurn(line.sourceId, (transaction) => callForNext(transaction, line))
  }
}
