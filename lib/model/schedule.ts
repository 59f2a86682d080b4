// When a schedule fires. It runs in the browser too.

import cronstrue from 'cronstrue'
import { parseCron } from './syntax/cron'
import { DAY_MS } from './syntax/duration'

export interface Schedule {
  cron: string
  /** Default: UTC. */
  timezone?: string | null
}

export const SCHEDULE_PRESETS = [
  { label: 'Every 5 minutes', cron: '*/5 * * * *' },
  { label: 'Every 15 minutes', cron: '*/15 * * * *' },
  { label: 'Every hour', cron: '0 * * * *' },
  { label: 'Every 6 hours', cron: '0 */6 * * *' },
  { label: 'Every day', cron: '0 6 * * *' },
  { label: 'Every weekday', cron: '0 6 * * 1-5' },
  { label: 'Every week', cron: '0 6 * * 1' },
  { label: 'Every month', cron: '0 6 1 * *' },
]

const MINUTE_MS = 60_000
const clocks = new Map<string, Intl.DateTimeFormat>()

/** In plain words, such as "At 06:00, only on Monday (Europe/Paris)". Throws if it is not a schedule. */
export function describeSchedule({ cron, timezone }: Schedule): string {
  parseCron(cron)
  return `${cronstrue.toString(cron.trim(), { use24HourTimeFormat: true })} (${timezone ?? 'UTC'})`
}

export function nextTimes(schedule: Schedule, after = new Date(), count = 5): Date[] {
  const times: Date[] = []
  while (times.length < count) times.push(nextTime(schedule, times.at(-1) ?? after))
  return times
}

/** Whether its minutes and hours give more than one time. */
export function firesTwiceADay({ cron }: Schedule): boolean {
  const [first, second] = nextTimes({ cron }, new Date(-1), 2).map((time) => Math.floor(time.getTime() / DAY_MS))
  return first === second
}

/**
 * A time that the clocks skip fires as long after the change as it would have without it. A time that they repeat
 * fires once, unless the schedule fires in every hour.
 */
export function nextTime({ cron, timezone }: Schedule, after: Date): Date {
  const pattern = parseCron(cron)
  const isHourly = /^(@hourly|\S+\s+(\*|\*\/1|0-23)\s)/i.test(cron.trim())
  const offsetsAround = (time: number) => [time - DAY_MS, time + DAY_MS].map((each) => offsetAt(each, timezone))
  let best = Number.POSITIVE_INFINITY
  for (let wall = after.getTime() + Math.min(...offsetsAround(after.getTime())); ; ) {
    wall = (pattern.nextRun(new Date(wall)) as Date).getTime()
    const readings = offsetsAround(wall).map((offset) => wall - offset)
    if (Math.min(...readings) >= best) return new Date(best)
    const real = readings.filter((time) => time + offsetAt(time, timezone) === wall)
    const times = (real.length > 0 ? real : readings).slice(0, isHourly && real.length > 0 ? 2 : 1)
    best = Math.min(best, ...times.filter((time) => time > after.getTime()))
  }
}

/** The last time up to `limit`, given one that is no later. It halves the span, since there may be very many between. */
export function lastTime(schedule: Schedule, known: Date, limit: Date): Date {
  let [last, high] = [known, limit.getTime()]
  while (high - last.getTime() >= MINUTE_MS && nextTime(schedule, last) <= limit) {
    const middle = Math.floor((last.getTime() + high) / 2)
    const next = nextTime(schedule, new Date(middle))
    if (next <= limit) last = next
    else high = middle
  }
  return last
}

function offsetAt(time: number, timeZone?: string | null): number {
  if (!timeZone) return 0
  const clock = clocks.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' })
  clocks.set(timeZone, clock)
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(clock.format(time)) ?? []
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS
}
