import { messageOf, type Place } from '../../model/errors'
import { parseCron } from '../../model/syntax/cron'
import { from } from '../origins'
import type { Report } from '../report'
import type { Node } from './nodes'
import { partOf, textAt } from './read-json'

/** A zone as Java names it, in the spelling of the tz database. There, Etc/GMT-8 is eight hours ahead. */
export function zoneOf(written: string | undefined, place: Place, report: Report): string | undefined {
  if (!written) return undefined
  const [, sign, hours] = /^(?:GMT|UTC)?([+-])(\d\d?)(?::?00)?$/i.exec(written) ?? []
  const timeZone = hours ? `Etc/GMT${sign === '+' ? '-' : '+'}${Number(hours)}` : written
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone
    return known === 'UTC' ? undefined : known.toLowerCase() === timeZone.toLowerCase() ? known : timeZone
  } catch {
    return report.refuse(place, `"${written}" is not a known time zone.`, 'Write it as in Asia/Shanghai.')
  }
}

export function scheduleOf({ name, written, starter, dependencies }: Node, report: Report): unknown {
  const trigger = partOf(starter, 'trigger')
  const cron = textAt(trigger, 'cron')
  if (!cron || /^manual$/i.test(textAt(trigger, 'type'))) return undefined
  const held = [written, starter].find((each) => /^(pause|skip)$/i.test(textAt(each, 'recurrence')))
  if (held)
    return report.warn(held.at('recurrence'), `The node "${name}" is paused or skipped, so it gets no schedule.`)

  const [start, end] = [textAt(trigger, 'startTime'), textAt(trigger, 'endTime')]
  if (start > new Date().toISOString().replace('T', ' ') || (end && !end.startsWith('9999')))
    report.warn(trigger.at(), 'The schedule has a first or a last day, and one in Inlet has neither.')
  const awaited = dependencies.find((each) => /(?<!_root)$/.test(textAt(each, 'output')))
  if (awaited)
    report.warn(awaited.at(), `"${name}" will not wait for the nodes that it depends on.`, 'For a sync, use "after".')
  try {
    return from(trigger.at('cron'), cronOf(cron))
  } catch (error) {
    const fix = 'Give the sync a "schedule" of your own.'
    return report.omit(trigger.at('cron'), `The schedule "${cron}" is left out: ${messageOf(error)}.`, fix)
  }
}

/** DataWorks has a field for seconds, and numbers the weekdays as cron does. */
export function cronOf(written: string): string {
  const fields = written
    .trim()
    .replaceAll('?', '*')
    .replace(/\b0+(?=\d)/g, '')
    .split(/\s+/)
  const [second, minute, hour, day, month, weekday, year = '*'] = fields
  if (!weekday || fields.length > 7) throw new Error('it does not have six fields')
  if (second !== '0' || year !== '*') throw new Error('Inlet schedules by the minute, and in every year')
  if (day !== '*' && weekday !== '*') throw new Error('it names both days and weekdays')
  const ends = [59, 23, 31, 12, 6]
  const cron = [minute, hour, day, month, weekday]
    .map((field = '', index) => field.replace(/(?<=^|,)(\d+)(?=\/)/g, `$1-${ends[index]}`))
    .join(' ')
  parseCron(cron)
  return cron
}
