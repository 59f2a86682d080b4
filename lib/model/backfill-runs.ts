import { datesBetween } from './dated'
import { usageError } from './errors'
import { runTimeOf } from './run-time'
import { nextTime } from './schedule'
import { type SourceFile, syncOf } from './source-file'

const MOST_TIMES = 10_000

export interface BackfillRange {
  /** As 2024-01-31. Both ends are included. */
  from: string
  to: string
  /** A run for each time of the sync's schedule that has passed, and not one for each date. */
  scheduled?: boolean
}

export interface BackfillRun {
  date: string
  time?: Date
}

/** Oldest first. The scheduled times of a date are those of the day after it. */
export function backfillRunsOf(file: SourceFile, sync: string, { from, to, scheduled }: BackfillRange): BackfillRun[] {
  const dates = datesBetween(from, to)
  if (!scheduled) return dates.map((date) => ({ date }))
  const { schedule: cron, timezone } = syncOf(file, sync)
  if (!cron) throw usageError(`The sync "${sync}" has no schedule.`, 'Backfill it once for each date, or give it one.')
  const runs: BackfillRun[] = []
  for (let time = new Date(Date.parse(runTimeOf({ date: from }, timezone).time) - 1000); ; ) {
    time = nextTime({ cron, timezone }, time)
    const { date } = runTimeOf({ time }, timezone)
    if (date > to || time.getTime() > Date.now()) return runs
    if (runs.push({ date, time }) > MOST_TIMES)
      throw usageError('That is more than 10,000 scheduled times.', 'Backfill fewer dates at a time.')
  }
}

export const noScheduledTime = () =>
  usageError('No scheduled time that has passed falls on these dates.', 'A run is for the date before it.')
