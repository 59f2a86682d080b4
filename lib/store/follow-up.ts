// What the end of a run in production sets off, in the transaction that records it.
import type { Problem } from '../model/errors'
import type { Run } from './generated/client'
import { addJob, addRuns, deployedVersionOf, type Transaction } from './queue'
import { ACTIVE } from './runs'

export interface Notice {
  runId: string
  event: 'failure' | 'recovery'
  /** Failed runs in a row: up to this one, or before this recovery. */
  failures: number
}

export async function followUp(transaction: Transaction, run: Run, problem?: Problem): Promise<void> {
  const { id, sourceId, sync, status, finishedAt } = run
  if (run.environment !== 'production' || run.backfillId) return
  const where = { sourceId_sync: { sourceId, sync } }
  const before = await transaction.deployedSync.findUnique({ where })
  if (!before) return
  const failures = status === 'succeeded' ? 0 : before.failures + (status === 'failed' ? 1 : 0)
  await transaction.deployedSync.update({
    where,
    data: {
      lastRunId: id,
      lastStatus: status,
      lastFinishedAt: finishedAt,
      lastRows: run.rows,
      lastError: status === 'failed' ? problem?.message.slice(0, 300).replaceAll('\0', '').toWellFormed() : null,
      lastSuccessAt: status === 'succeeded' ? finishedAt : undefined,
      failures,
    },
  })
  if (before.notifies && failures !== before.failures) {
    const notice: Notice = {
      runId: id,
      event: failures > 0 ? 'failure' : 'recovery',
      failures: failures || before.failures,
    }
    await addJob(transaction, 'notify', notice)
  }
  if (status === 'succeeded') await startFollowers(transaction, run)
}

/** A sync that comes after several waits for the last of them, and does not run while one of them is failing. */
async function startFollowers(
  transaction: Transaction,
  { sourceId, sync, environment, time, date }: Run,
): Promise<void> {
  const { deployedSync, run } = transaction
  for (const follower of await deployedSync.findMany({ where: { sourceId, after: { has: sync }, paused: false } })) {
    const others = { in: follower.after.filter((name) => name !== sync) }
    const here = { sourceId, environment, backfillId: null }
    const when = follower.isDated ? { time, date } : { time: null, date: null }
    // For a dated sync, only what concerns the same date is waited for.
    const sameDate = follower.isDated ? { date } : {}
    if (await run.count({ where: { ...here, ...sameDate, sync: others, status: { in: ACTIVE } } })) continue
    if (await deployedSync.count({ where: { sourceId, sync: others, failures: { gt: 0 } } })) continue
    if (
      await run.count({
        where: { ...here, ...sameDate, sync: follower.sync, status: 'queued', attempt: 0, params: null },
      })
    )
      continue
    const version = await deployedVersionOf(transaction, sourceId)
    await addRuns(transaction, { sourceId, sync: follower.sync, environment }, [{ version, trigger: 'after', ...when }])
  }
}
