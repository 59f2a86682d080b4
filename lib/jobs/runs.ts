// Starting, cancelling and retrying runs. Workers do the rest.
import { checkDate, isDated } from '../model/dated'
import { InletError } from '../model/errors'
import { suggest } from '../model/nearest'
import { syncOf } from '../model/source-file'
import {
  addRuns,
  deployedVersionOf,
  inTurn,
  type Line,
  type NewRun,
  requestCancel,
  type Transaction,
} from '../store/queue'
import { ACTIVE, getRun, type Run, type Trigger } from '../store/runs'
import { listGroups, listSyncs } from '../store/syncs'
import { retryRuns } from './backfills'
import { paramsOf, planRun, type RunPlan } from './plan-run'

export interface RunRequest extends RunPlan {
  /** Default: manual. */
  trigger?: Extract<Trigger, 'manual' | 'api'>
  /** `run.date`, as 2024-01-31. */
  date?: string
  /** Rebuild the tables from nothing. */
  full?: boolean
  /** Refuse with `busy`, rather than queue behind another run of the sync. */
  alone?: boolean
}

/** Queues a run and gives its id. A missing secret, parameter or sync is refused here, and makes no run. */
export async function enqueueRun({ trigger = 'manual', date, full, alone, ...request }: RunRequest): Promise<string> {
  if (date !== undefined) checkDate(date)
  const { line, version, params } = await planRun(request)
  return add(line, { version, params, trigger, date, full }, alone)
}

/** Does nothing to a run that has ended. One that is running stops within a second, in whichever process it is. */
export async function cancelRun(id: string): Promise<void> {
  await requestCancel({ id, sourceId: (await findRun(id)).sourceId })
}

/** Queues a run like one that has ended, with the version that is current now, and gives its id. */
export async function retryRun(id: string): Promise<string> {
  const run = await findRun(id)
  if (ACTIVE.includes(run.status))
    throw new InletError({ code: 'busy', message: 'This run has not ended.', fix: 'Wait for it, or cancel it.' })
  if (run.backfillId) {
    const [again] = await retryRuns(
      run.backfillId,
      ({ date, time, status }) =>
        date === run.date && time?.getTime() === run.time?.getTime() && !ACTIVE.includes(status),
    )
    if (again) return again
    throw new InletError({ code: 'busy', message: `${run.date} is already being run again.`, fix: 'Wait for it.' })
  }
  const { line, version, params, file } = await planRun({ ...run, params: paramsOf(run) })
  // The retry of a dated sync is for the same date, whenever it comes.
  const time = isDated(syncOf(file, run.sync)) ? (run.time ?? (run.date ? null : run.startedAt)) : null
  const date = run.time && !time ? null : run.date
  return add(line, { version, params, trigger: 'retry', retryOf: id, time, date, full: run.full })
}

/**
 * Queues the group's syncs in production, across all sources, and gives the ids of their runs. A member that comes
 * `after` another member is started by that one's success. One that is already queued or running is left alone.
 */
export async function runGroup(group: string): Promise<string[]> {
  const members = await listSyncs({ group })
  if (members.length === 0) {
    const names = (await listGroups()).map(({ name }) => name)
    throw new InletError({
      code: 'usage',
      message: `No sync in production is in the group "${group}".`,
      fix: suggest(group, names),
    })
  }
  const ids: string[] = []
  for (const { sourceId, sync, after, paused } of members) {
    if (!paused && members.some((other) => other.sourceId === sourceId && after.includes(other.sync))) continue
    const line = { sourceId, sync, environment: 'production' as const }
    await inTurn(sourceId, async (transaction) => {
      if (await isBusy(transaction, line)) return
      ids.push(
        ...(await addRuns(transaction, line, [
          { version: await deployedVersionOf(transaction, sourceId), trigger: 'group' },
        ])),
      )
    })
  }
  return ids
}

async function findRun(id: string): Promise<Run> {
  const run = await getRun(id)
  if (run) return run
  throw new InletError({
    code: 'usage',
    message: 'There is no such run.',
    fix: 'It may have been pruned from the history.',
  })
}

async function isBusy({ run }: Transaction, line: Line): Promise<boolean> {
  return (await run.count({ where: { ...line, status: { in: ACTIVE }, backfillId: null } })) > 0
}

function add(line: Line, run: NewRun, alone = false): Promise<string> {
  return inTurn(line.sourceId, async (transaction) => {
    if (alone && (await isBusy(transaction, line)))
      throw new InletError({
        code: 'busy',
        message: `The sync "${line.sync}" is already running.`,
        fix: 'Wait for it, or cancel it.',
      })
    return (await addRuns(transaction, line, [run]))[0] as string
  })
}
