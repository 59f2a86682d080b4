import type { Period } from '../../model/syntax/period'
import type { Calendar, Time } from './calendar'

const known = new Map<string, Promise<Calendar>>()

export function loadCalendar(format?: string, timezone?: string): Promise<Calendar> {
  const key = JSON.stringify([format, timezone])
  if (known.size > 1000) known.clear()
  const calendar = known.get(key) ?? import('./calendar').then(({ Calendar }) => Calendar.of(format, timezone))
  known.set(key, calendar)
  return calendar
}

export function shift(time: Time, { months, days, milliseconds }: Period, times = 1): Time {
  const elapsed = milliseconds * times
  return time
    .plusMonths(months * times)
    .plusDays(days * times)
    .plusSeconds(Math.trunc(elapsed / 1000))
    .plusNanos((elapsed % 1000) * 1e6)
}
