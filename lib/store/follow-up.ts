// What the end of a run in production sets off, in the transaction that records it.
import type { Problem } from '../model/errors'
import type { Run } from './generated/client'
import { addJob, addRuns, deployedVersionOf, type Transaction } from './queue'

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

/** A sync that comes after several waits for the last of them, and runs only if the latest run of each succeeded. */
async function startFollowers(
  transaction: Transaction,
  { sourceId, sync, environment, time, date }: Run,
): Promise<void> {
  const { deployedSync, run } = transaction
  for (const follower of await deployedSync.findMany({ where: { sourceId, after: { has: sync }, paused: false } })) {
    // A dated sync needs a run for each date, so only runs for the same date concern it.
    const alike = { sourceId, environment, backfillId: null, ...(follower.isDated && { date }) }
    let isReady = true
    for (const other of follower.after.filter((name) => name !== sync)) {
      const latest = await run.findFirst({
        where: { ...alike, sync: other },
        orderBy: { number: 'desc' },
        select: { status: true },
      })
      if (latest && latest.status !== 'succeeded') isReady = false
    }
    const waiting = { ...alike, sync: follower.sync, status: 'queued' as const, attempt: 0, params: null }
    if (!isReady || (await run.count({ where: waiting }))) continue
    const version = await deployedVersionOf(transaction, sourceId)
    const next = { version, trigger: 'after' as const, ...(follower.isDated && { time, date }) }
    await addRuns(transaction, { sourceId, sync: follower.sync, environment }, [next])
  }
}
