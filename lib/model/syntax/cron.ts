import { Cron } from 'croner'
import { messageOf } from '../errors'

const EXAMPLE = 'as in "0 6 * * *" for 06:00 every day'

/** A cron expression that reads a wall clock, whose times are written as if they were UTC. */
export function parseCron(text: string): Cron {
  const pattern = text.trim()
  // Croner would read a text with a colon as one date, and a sixth field as seconds.
  if (pattern.includes(':') || (!pattern.startsWith('@') && pattern.split(/\s+/).length !== 5))
    throw new Error(`a schedule has five fields (minute, hour, day, month, weekday), ${EXAMPLE}`)
  let cron: Cron
  try {
    cron = new Cron(pattern, { utcOffset: 0 })
  } catch (error) {
    throw new Error(
      `this is not a cron expression (${messageOf(error).replace(/^CronPattern: |\.$/g, '')}); write it ${EXAMPLE}`,
    )
  }
  if (!cron.nextRun()) throw new Error('this schedule names a day that never comes')
  return cron
}
