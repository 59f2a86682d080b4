// The first of DataWorks's two stages: what each `name=value` of the scheduling parameters stands for.
import { messageOf, type Place } from '../../model/errors'
import { slot } from '../templates'
import { type Baseline, dateExpressionOf } from './date-expression'
import type { Piece } from './pieces'

export interface Assignment {
  name: string
  value: string
  /** Missing for one that is predefined or given with --param. */
  place?: Place
}

export const PREDEFINED: Assignment[] = [
  { name: 'bizdate', value: '$bizdate' },
  { name: 'bdp.system.bizdate', value: '$bizdate' },
  { name: 'bdp.system.cyctime', value: '$cyctime' },
]

const BUILT_IN: Record<string, [Baseline, string]> = {
  bizdate: ['date', 'yyyymmdd'],
  cyctime: ['time', 'yyyymmddhh24miss'],
  gmtdate: ['time', 'yyyymmdd'],
  // The business date's month, less one if the run is in it too: either way, the month before the run's.
  bizmonth: ['time', 'add_months(yyyymm,-1)'],
}
const PART =
  /(\$\{[^{}]*\}|\$\[[^[\]]*\]|\$(?:bizdate|cyctime|gmtdate|bizmonth|(?:yyyy|mm|dd)(?:[-/]?(?:mm|dd))*)(?![a-z]))/i

/** A line such as `day=${yyyy-mm-dd} from=00:00:00`. */
export function assignmentsIn(line: string, place?: Place): Assignment[] {
  return line
    .trim()
    .split(/\s(?=[\w.[\]]+=)/)
    .flatMap((pair) => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? []
      return name === undefined || value === undefined ? [] : { name: name.trim(), value: value.trim(), place }
    })
}

interface Setting {
  zone?: string
  /** What `${name}` stands for, where that is a variable of the workflow or the loop and not a date format. */
  variable(name: string): Piece[] | undefined
  onClock(): void
}

/** Throws an error that says why, if a part of the value cannot be worked out. */
export function piecesOfValue(value: string, { zone, variable, onClock }: Setting): Piece[] {
  const unquoted = value.replace(/^(['"])([^'"]*)\1$/, '$2')
  return unquoted.split(PART).flatMap((part, index): Piece[] => {
    if (index % 2 === 0) {
      const stray = /\$[[{]|\$(?:(?:job|node|task)id\b|(?:biz|cyc|gmt|yy|hh)\w*)/i.exec(part)
      if (stray) throw new Error(/[[{]/.test(stray[0]) ? `${stray[0]} is not closed` : `Inlet has no ${stray[0]}`)
      return part ? [part] : []
    }
    const inside = /^\$[[{]/.test(part) ? part.slice(2, -1) : part.slice(1).toLowerCase()
    const known = part[1] === '{' ? variable(inside) : undefined
    if (known) return known
    const builtIn = part[1] !== '[' && Object.hasOwn(BUILT_IN, inside) ? BUILT_IN[inside] : undefined
    const [baseline, text] = builtIn ?? [part[1] === '[' ? 'time' : 'date', inside]
    try {
      const { code, segments, readsClock } = dateExpressionOf(baseline, text, zone)
      if (readsClock) onClock()
      return [{ code, inPath: segments.map(slot).join('/') }]
    } catch (error) {
      throw new Error(`${part.slice(0, 60)} is not a date, because ${messageOf(error)}`)
    }
  })
}
