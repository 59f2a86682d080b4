import { runTimeOf } from '../engine/run-time'
import { temporalTypeOf } from '../engine/shape/temporal'
import { datesBetween } from '../model/dated'
import { InletError } from '../model/errors'
import { nextTime } from '../model/schedule'
import { syncOf } from '../model/source-file'
import { type InputOptions, type Job, planJobs } from './inputs'
import { type RunFlags, runJobs } from './run'

const MOST_TIMES = 100_000

const usage = (message: string, fix: string) => new InletError({ code: 'usage', message, fix })

/** One run for each date, oldest first. A date that fails does not stop the next, and no saved position or state moves. */
export async function backfill(
  names: string[],
  options: InputOptions & RunFlags & { from: string; to: string; scheduled?: boolean },
): Promise<void> {
  for (const flag of ['from', 'to'] as const) {
    if (temporalTypeOf(options[flag]) !== 'date')
      throw usage(`--${flag} ${options[flag]} is not a date.`, 'Write it as 2024-01-31.')
  }
  for (const flag of ['date', 'time'] as const)
    if (options[flag] !== undefined) throw usage(`A backfill has no one --${flag}.`, 'Give --from and --to.')
  const dates = datesBetween(options.from, options.to)
  const jobs = await planJobs(names, options)
  const runs: Job[] = []
  for (const date of dates) {
    for (const job of jobs) {
      const moments = options.scheduled ? timesOf(job, date).map((time) => ({ time })) : [{ date }]
      runs.push(...moments.map((moment) => ({ ...job, inputs: { ...job.inputs, ...moment } })))
    }
    if (options.scheduled && runs.length > MOST_TIMES)
      throw usage('That is more than 100,000 runs.', 'Check the dates.')
  }
  if (runs.length === 0) throw usage('No scheduled time falls on these dates.', 'A run is for the date before it.')
  await runJobs(runs, { ...options, savesState: false })
}

/** The scheduled times whose `run.date` is this date: those of the day after it. */
function timesOf({ file, sync }: Job, date: string): Date[] {
  const { schedule: cron, timezone } = syncOf(file, sync)
  if (!cron) throw usage(`The sync "${sync}" has no schedule.`, 'Leave out --scheduled, or choose another with --sync.')
  const times: Date[] = []
  let time = new Date(Date.parse(runTimeOf({ date }, timezone).time) - 1000)
  for (;;) {
    time = nextTime({ cron, timezone }, time)
    if (runTimeOf({ time }, timezone).date !== date) return times
    times.push(time)
  }
}
