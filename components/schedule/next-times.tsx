import { CalendarClock } from 'lucide-react'
import { describeSchedule, nextTimes, type Schedule } from '@/lib/model/schedule'

const STYLE = {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'short',
} as const

/** A valid schedule in plain words, with its next five times on its own clock. */
export function NextTimes({ schedule }: { schedule: Schedule }) {
  const clock = new Intl.DateTimeFormat('en-GB', { ...STYLE, timeZone: schedule.timezone ?? 'UTC' })
  return (
    <div className="flex items-start gap-2.5">
      <CalendarClock className="mt-0.75 text-accent" />
      <div className="min-w-0">
        <p className="font-medium">{describeSchedule(schedule)}</p>
        <ol aria-label="Next five times" className="mt-1.5 flex flex-col gap-0.5 text-xs text-soft tabular-nums">
          {nextTimes(schedule).map((time, index) => (
            <li key={index} suppressHydrationWarning>
              {clock.format(time)}
            </li>
          ))}
        </ol>
      </div>
    </div>
  )
}
