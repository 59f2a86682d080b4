import { runTimeOf } from '../model/run-time'
import { lastTime, nextTime, type Schedule } from '../model/schedule'
import { getPrisma } from '../store/client'
import { addRuns, deployedVersionOf, inTurn } from '../store/queue'

/** A longer catch-up goes on at the next look. */
const MOST_DATES_AT_ONCE = 100

/** Queues the runs that are due. A sync's next time moves in the transaction that queues them, so none fires twice. */
export async function fireSchedules(now = new Date()): Promise<void> {
  const isDue = { nextRunAt: { lte: now } }
  const due = await (await getPrisma()).deployedSync.findMany({ where: isDue, orderBy: { nextRunAt: 'asc' } })
  for (const { sourceId, sync } of due) {
    await inTurn(sourceId, async (transaction) => {
      const row = await transaction.deployedSync.findFirst({ where: { sourceId, sync, ...isDue } })
      if (!row?.schedule || !row.nextRunAt) return
      const schedule = { cron: row.schedule, timezone: row.timezone }
      const times = row.isDated
        ? lastOfEachDate(schedule, row.nextRunAt, now)
        : [lastTime(schedule, row.nextRunAt, now)]
      const line = { sourceId, sync, environment: 'production' as const }
      const version = await deployedVersionOf(transaction, sourceId)
      const runs = []
      for (const time of times) {
        const { date } = runTimeOf({ time }, row.timezone ?? undefined)
        // A run that is still waiting stands in for this one, so that a slow sync builds up no queue.
        const waiting = { ...line, trigger: 'schedule' as const, status: 'queued' as const, attempt: 0 }
        const { count } = await transaction.run.updateMany({
          where: { ...waiting, date: row.isDated ? date : undefined },
          data: { time, date, version },
        })
        if (count === 0) runs.push({ version, trigger: waiting.trigger, time, date })
      }
      await addRuns(transaction, line, runs)
      const nextRunAt = nextTime(schedule, times.at(-1) as Date)
      await transaction.deployedSync.updateMany({ where: { sourceId, sync }, data: { nextRunAt } })
    })
  }
}

function lastOfEachDate(schedule: Schedule, first: Date, now: Date): Date[] {
  const timezone = schedule.timezone ?? undefined
  const times: Date[] = []
  for (let time = first; time <= now && times.length < MOST_DATES_AT_ONCE; ) {
    // The day on which it fires is the one after its data date, and so ends where a run for that day would begin.
    const day = time.toLocaleDateString('sv', { timeZone: timezone ?? 'UTC' })
    const end = Date.parse(runTimeOf({ date: day }, timezone).time) - 1
    const last = lastTime(schedule, time, new Date(Math.min(end, now.getTime())))
    times.push(last)
    time = nextTime(schedule, last)
  }
  return times
}
