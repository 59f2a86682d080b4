import { type BackfillRange, backfillRunsOf, noScheduledTime } from '../model/backfill-runs'
import { hasIndependentDates } from '../model/dated'
import { InletError } from '../model/errors'
import { syncOf } from '../model/source-file'
import { type LatestRun, latestRunsOf } from '../store/backfills'
import { getPrisma } from '../store/client'
import { addRuns, inTurn, requestCancel } from '../store/queue'
import { paramsOf, planRun, type RunPlan } from './plan-run'

export const MOST_PARALLEL_DATES = 16

export interface BackfillRequest extends RunPlan, BackfillRange {
  /** The most dates at once. Default: 4. It is stored as 1 for a sync whose dates could affect each other. */
  parallelism?: number
}

/** Queues a run for each date or scheduled time, oldest first, and gives the backfill's id. No saved position or state moves. */
export async function startBackfill({
  from,
  to,
  scheduled,
  parallelism: wanted = 4,
  ...request
}: BackfillRequest): Promise<string> {
  if (!Number.isInteger(wanted) || wanted < 1 || wanted > MOST_PARALLEL_DATES) {
    const message = `A backfill cannot run ${wanted} dates at once.`
    throw new InletError({ code: 'usage', message, fix: `Choose from 1 to ${MOST_PARALLEL_DATES}.` })
  }
  const { line, version, params, file } = await planRun(request)
  const runs = backfillRunsOf(file, line.sync, { from, to, scheduled })
  if (runs.length === 0) throw noScheduledTime()
  // The runs of one date may write the same partition.
  const isOneADate = new Set(runs.map(({ date }) => date)).size === runs.length
  const parallelism = isOneADate && hasIndependentDates(file.source, syncOf(file, line.sync)) ? wanted : 1
  return inTurn(line.sourceId, async (transaction) => {
    const { id } = await transaction.backfill.create({ data: { ...line, from, to, parallelism } })
    await addRuns(
      transaction,
      line,
      runs.map((run) => ({ ...run, version, params, trigger: 'backfill', backfillId: id })),
    )
    return id
  })
}

/** Dates that have been published stay. */
export async function cancelBackfill(id: string): Promise<void> {
  await requestCancel({ sourceId: (await findBackfill(id)).sourceId, backfillId: id })
}

/** Queues the failed runs again, with the version that is current now, and gives how many there are. */
export async function retryFailedDates(id: string): Promise<number> {
  return (await retryRuns(id, ({ status }) => status === 'failed')).length
}

/** Gives the ids of the new runs. */
export async function retryRuns(id: string, isWanted: (run: LatestRun) => boolean): Promise<string[]> {
  const backfill = await findBackfill(id)
  const { line, version, params, file } = await planRun({
    ...backfill,
    params: paramsOf(backfill.runs[0] ?? { params: null }),
  })
  return inTurn(line.sourceId, async (transaction) => {
    if (!hasIndependentDates(file.source, syncOf(file, line.sync)))
      await transaction.backfill.update({ where: { id }, data: { parallelism: 1 } })
    const runs = (await latestRunsOf(transaction, id)).filter(isWanted)
    return addRuns(
      transaction,
      line,
      runs.map(({ date, time, runId }) => ({
        version,
        params,
        date,
        time,
        trigger: 'backfill',
        backfillId: id,
        retryOf: runId,
      })),
    )
  })
}

async function findBackfill(id: string) {
  const include = { runs: { take: 1, select: { params: true } } }
  const backfill = await (await getPrisma()).backfill.findUnique({ where: { id }, include })
  if (backfill) return backfill
  throw new InletError({
    code: 'usage',
    message: 'There is no such backfill.',
    fix: 'It may have been pruned from the history.',
  })
}
