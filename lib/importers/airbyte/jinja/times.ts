import { Unsupported } from '../refusal'
import { isEpoch, isIso, patternOf } from '../strftime'
import { call, constant, infix, type Value } from './value'

export const NOW: Value = { code: 'run.time', kind: 'time', isUtc: true }

export const isTime = ({ kind }: Value) => kind === 'time' || kind === 'date'

/** A time as text in a Python format. */
export function spell(time: Value, format: string, zone?: Value): Value {
  const source = time.kind === 'date' && time.spells && !/%[^YymdbBaAj]/.test(format) ? time.spells.time : time
  const inZone = zone ?? (source.isUtc ? undefined : constant('UTC'))
  const text = call('formatDate', isEpoch(format) ? 'number' : 'text', source, constant(patternOf(format)), inZone)
  return { ...text, spells: zone ? undefined : { time, format }, isSegment: !format.includes('/') }
}

export function dateOf(time: Value, zone?: Value): Value {
  return { ...spell(time, '%Y-%m-%d', zone), kind: 'date', isUtc: true }
}

/** The time that text spells: in a Python format, or else in ISO 8601. */
export function readTime(text: Value, format?: string): Value {
  if (isTime(text)) return text
  if (text.spells && /%([SsT]|ms)/.test(text.spells.format)) return text.spells.time
  const isUtc = format !== undefined && !/%:?z/.test(format)
  if (format === undefined || isIso(format)) return { ...text, kind: 'time', isUtc, spells: undefined }
  return { ...call('parseDate', 'time', text, constant(patternOf(format))), isUtc }
}

export function shift(time: Value, sign: string, period: Value): Value {
  if (period.kind !== 'period') throw new Unsupported('Only a duration can be added to a time, or taken from it.')
  const { constant: fixed } = period
  const signed =
    sign === '+'
      ? period
      : typeof fixed === 'string'
        ? constant(`-${fixed}`.replace('--', ''))
        : infix(constant('-'), '&', period)
  return { ...call('dateAdd', time.kind, time, signed), isUtc: time.isUtc }
}
