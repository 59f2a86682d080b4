import { temporalTypeOf } from '../engine/shape/temporal'
import { datesBetween } from '../model/dated'
import { InletError } from '../model/errors'
import { type InputOptions, planJobs } from './inputs'
import { type RunFlags, runJobs } from './run'

/** One run for each date, oldest first. A date that fails does not stop the next, and no saved position or state moves. */
export async function backfill(
  names: string[],
  options: InputOptions & RunFlags & { from: string; to: string },
): Promise<void> {
  const usage = (message: string, fix: string) => new InletError({ code: 'usage', message, fix })
  for (const flag of ['from', 'to'] as const) {
    if (temporalTypeOf(options[flag]) !== 'date')
      throw usage(`--${flag} ${options[flag]} is not a date.`, 'Write it as 2024-01-31.')
  }
  if (options.date !== undefined) throw usage('A backfill has no one --date.', 'Give --from and --to.')
  const dates = datesBetween(options.from, options.to)
  const jobs = await planJobs(names, options)
  await runJobs(
    dates.flatMap((date) => jobs.map((job) => ({ ...job, inputs: { ...job.inputs, date } }))),
    { ...options, savesState: false },
  )
}
