import { temporalTypeOf } from '../engine/shape/temporal'
import { type BackfillRange, backfillRunsOf, noScheduledTime } from '../model/backfill-runs'
import { usageError } from '../model/errors'
import { type InputOptions, planJobs } from './inputs'
import { type RunFlags, runJobs } from './run'

/** One run for each date, oldest first. A date that fails does not stop the next, and no saved position or state moves. */
export async function backfill(names: string[], options: InputOptions & RunFlags & BackfillRange): Promise<void> {
  for (const flag of ['from', 'to'] as const) {
    if (temporalTypeOf(options[flag]) !== 'date')
      throw usageError(`--${flag} ${options[flag]} is not a date.`, 'Write it as 2024-01-31.')
  }
  for (const flag of ['date', 'time'] as const)
    if (options[flag] !== undefined) throw usageError(`A backfill has no one --${flag}.`, 'Give --from and --to.')
  const runs = (await planJobs(names, options))
    .flatMap((job) => backfillRunsOf(job.file, job.sync, options).map((run) => ({ ...run, job })))
    .sort((a, b) => a.date.localeCompare(b.date))
    .map(({ job, date, time }) => ({ ...job, inputs: { ...job.inputs, ...(time ? { time } : { date }) } }))
  if (runs.length === 0) throw noScheduledTime()
  await runJobs(runs, { ...options, savesState: false })
}
