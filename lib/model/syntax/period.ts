import { parseDuration } from './duration'

/** A step on the calendar. Days and months follow the local clock; the rest is elapsed time. */
export interface Period {
  months: number
  days: number
  milliseconds: number
}

const PART = String.raw`([+-]?\d+(?:\.\d+)?)`
const ISO = new RegExp(
  `^([+-]?)P(?=.*\\d)(?:${PART}Y)?(?:${PART}M)?(?:${PART}W)?(?:${PART}D)?(?:T(?:${PART}H)?(?:${PART}M)?(?:${PART}S)?)?$`,
  'i',
)

/** `P1M`, `-P1DT6H`, `PT-5M`, or a duration such as `2h` or `-1d`. */
export function parsePeriod(text: string): Period {
  const iso = ISO.exec(text)
  const sign = text.startsWith('-') ? -1 : 1
  if (!iso) {
    const milliseconds = sign * parseDuration(text.replace(/^[+-]/, ''))
    const inDays = /^[+-]?\d+ ?[dw]$/.test(text)
    return { months: 0, days: inDays ? milliseconds / 86_400_000 : 0, milliseconds: inDays ? 0 : milliseconds }
  }
  const part = (index: number) => sign * Number(iso[index] ?? 0)
  const period = {
    months: part(2) * 12 + part(3),
    days: part(4) * 7 + part(5),
    milliseconds: Math.round(((part(6) * 60 + part(7)) * 60 + part(8)) * 1000),
  }
  if (!Number.isInteger(period.months) || !Number.isInteger(period.days))
    throw new SyntaxError(`"${text}" has a fraction of a day or a month`)
  return period
}
