import { DAY_MS } from './syntax/duration'

/** `run.time` and `run.date`. The data date is the day before the run, in the sync's time zone. */
export function runTimeOf(given: { time?: Date; date?: string }, timeZone?: string): { time: string; date: string } {
  const time = given.date ? startOfDay(addDays(given.date, 1), timeZone) : (given.time ?? new Date())
  return { time: time.toISOString().replace('.000Z', 'Z'), date: addDays(dayOf(time, timeZone), -1) }
}

function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10)
}

function dayOf(time: Date, timeZone?: string): string {
  // Swedish writes dates as ISO 8601 does.
  return timeZone ? time.toLocaleDateString('sv', { timeZone }) : time.toISOString().slice(0, 10)
}

/** Offsets are whole quarters of an hour, from +14 to -12. Searching them is right even where a zone skips midnight. */
function startOfDay(date: string, timeZone?: string): Date {
  let time = new Date(Date.parse(date) - 14 * 3_600_000)
  while (dayOf(time, timeZone) < date) time = new Date(time.getTime() + 900_000)
  return time
}
