'use client'
import { useSyncExternalStore } from 'react'
import { formatAge } from './format'

function everySecond(changed: () => void) {
  const timer = setInterval(changed, 1000)
  return () => clearInterval(timer)
}

/** The server knows neither the browser's clock nor its time zone, so its text is replaced once the page is live. */
function Time({ time, words }: { time: Date; words(timeZone?: string): string }) {
  const text = useSyncExternalStore(
    everySecond,
    () => words(),
    () => words('UTC'),
  )
  return (
    <time dateTime={time.toISOString()} title={time.toISOString()} suppressHydrationWarning>
      {text}
    </time>
  )
}

const STYLE = { dateStyle: 'medium', timeStyle: 'medium' } as const
const LOCAL = new Intl.DateTimeFormat('en-GB', STYLE)
const UTC = new Intl.DateTimeFormat('en-GB', { ...STYLE, timeZone: 'UTC' })

export const LocalTime = ({ time }: { time: Date }) => (
  <Time time={time} words={(zone) => (zone ? UTC : LOCAL).format(time)} />
)

export function Until({ time }: { time: Date }) {
  function words() {
    const left = time.getTime() - Date.now()
    if (left <= 0) return 'due'
    return left < 60_000 ? 'in under a minute' : `in ${formatAge(left).replace(' ago', '')}`
  }
  return <Time time={time} words={words} />
}
