// Scheduling parameters, such as ${yyyymm-1} and $[hh24-1/24], as expressions on `run.date` and `run.time`.
import { invoke, quote } from '../templates'

/** `${…}` reads the business date, and `$[…]` the scheduled time. */
export type Baseline = 'date' | 'time'

export interface DateExpression {
  code: string
  /** The same in pieces, between which its format has slashes. */
  segments: string[]
  readsClock: boolean
}

const DAY_SECONDS = 86_400
const LONGEST = 200
const MOST_YEARS = 1000
const PATTERNS: Record<string, string> = {
  yyyy: 'yyyy',
  yy: 'yy',
  mm: 'MM',
  dd: 'dd',
  hh24: 'HH',
  hh12: 'hh',
  hh: 'hh',
  mi: 'mm',
  ss: 'ss',
}
const TOKEN = /(yyyy|yy|mm|dd|hh24|hh12|hh|mi|ss)/i
const TERM = String.raw`\d+(?: ?[*/] ?\d+)*`
const OFFSET = new RegExp(`(?: ?[+-] ?${TERM})+$`)
const ADD_MONTHS = new RegExp(String.raw`^add_months ?\(([^,]+), ?([+-]? ?${TERM}) ?\)$`, 'i')

/** Throws an error that says why, if the text between the brackets is no date. */
export function dateExpressionOf(baseline: Baseline, written: string, zone?: string): DateExpression {
  if (written.length > LONGEST) throw new Error('it is too long')
  const text = written.trim().replace(/\s+/g, ' ')
  const offset = OFFSET.exec(text)?.[0] ?? ''
  const start = text.slice(0, text.length - offset.length)
  const [, inner, addedMonths] = ADD_MONTHS.exec(start) ?? []
  const format = (inner ?? start).trim()
  const pattern = patternOf(format)
  const letters = pattern.replace(/'[^']*'/g, '')
  const showsClock = /[Hhms]/.test(letters)
  if (baseline === 'date' && (showsClock || inner)) throw new Error('only $[…] has times of day and add_months')
  if (/y/.test(letters) && /m/.test(letters) && !/[MHh]/.test(letters))
    throw new Error('mi is the minute, and mm the month')

  const terms = offset.replaceAll(' ', '').match(/[+-][^+-]+/g) ?? []
  const fractions = terms.filter((term) => term.includes('/'))
  if (baseline === 'date' && fractions.length > 0) throw new Error('only $[…] takes a fraction as an offset')
  const whole = sum(terms.filter((term) => !term.includes('/')))
  const unit = baseline === 'time' || letters.includes('d') ? 'day' : letters.includes('M') ? 'month' : 'year'
  const months = { day: sum(addedMonths ? [addedMonths] : []), month: whole, year: whole * 12 }[unit]
  const period = periodOf(months, unit === 'day' ? whole : 0, sum(fractions, DAY_SECONDS))

  const inZone = baseline === 'time' && zone ? quote(zone) : undefined
  const moved = period ? invoke('dateAdd', `run.${baseline}`, quote(period), undefined, inZone) : `run.${baseline}`
  const spelled = (pattern: string) =>
    baseline === 'date' && pattern === 'yyyy-MM-dd' ? moved : invoke('formatDate', moved, quote(pattern), inZone)
  return {
    code: spelled(pattern),
    segments: pattern.split('/').map(spelled),
    readsClock: showsClock || fractions.length > 0,
  }
}

/** As a Java pattern. Letter case means nothing to DataWorks: `MM` and `mm` are both the month. */
function patternOf(format: string): string {
  const pieces = format.split(TOKEN)
  if (pieces.length === 1) throw new Error('it has none of yyyy, mm, dd, hh24, mi and ss')
  const patterns = pieces.map((piece, index) => {
    if (index % 2) return PATTERNS[piece.toLowerCase()] as string
    if (/[a-su-y[\]{}()#'*+]/i.test(piece)) throw new Error(`"${piece}" is no part of a date format`)
    return piece.replace(/[tz]+/gi, "'$&'")
  })
  const given = patterns.filter(Boolean)
  if (given.some((each, index) => /^[a-z]/i.test(each) && given[index - 1]?.endsWith(each.charAt(0))))
    throw new Error('its format has one unit twice in a row')
  return given.join('')
}

/** Terms such as `-15/24/60`, each times `scale`. They are exact, since 1/24 of a day as a float is not an hour. */
function sum(terms: string[], scale = 1): number {
  let total = 0
  for (const term of terms) {
    let [above, below] = [BigInt(term.includes('-') ? -scale : scale), 1n]
    for (const [, operator, digits = ''] of term.replaceAll(' ', '').matchAll(/(\/?)(\d+)/g)) {
      if (operator) below *= BigInt(digits)
      else above *= BigInt(digits)
    }
    if (below === 0n || above % below !== 0n)
      throw new Error(`${term} is not a whole number of ${scale === 1 ? 'months' : 'seconds'}`)
    total += Number(above / below)
  }
  return total
}

/** In ISO 8601, or empty for no move at all. */
function periodOf(months: number, days: number, seconds: number): string {
  if (Math.abs(months) / 12 + (Math.abs(days) + Math.abs(seconds) / DAY_SECONDS) / 365 > MOST_YEARS)
    throw new Error(`its offset is more than ${MOST_YEARS} years`)
  const sign = Math.max(months, days, seconds) > 0 ? 1 : -1
  const part = (count: number, unit: string) => (Math.trunc(count) === 0 ? '' : `${Math.trunc(count) * sign}${unit}`)
  const date = (months % 12 === 0 ? part(months / 12, 'Y') : part(months, 'M')) + part(days, 'D')
  const time = part(seconds / 3600, 'H') + part((seconds % 3600) / 60, 'M') + part(seconds % 60, 'S')
  return date || time ? `${sign < 0 ? '-' : ''}P${date}${time && `T${time}`}` : ''
}
