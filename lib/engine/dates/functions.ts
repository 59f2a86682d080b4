// The date helpers of expressions. A format is a Java pattern, `epoch` or `epochMillis`; the default is ISO 8601.
import { numberFromText } from '../../json/exact'
import { textOf } from '../../json/stringify'
import { parsePeriod } from '../../model/syntax/period'
import type { Operand } from '../expression/operators'
import { loadCalendar, shift } from './load'

const optional = (value: Operand) => (value == null ? undefined : textOf(value))
const typed = (text: string, format: Operand) =>
  format === 'epoch' || format === 'epochMillis' ? numberFromText(text) : text

export const DATE_FUNCTIONS = {
  /** `$formatDate(run.time, "yyyyMMdd", "Asia/Shanghai")` */
  async formatDate(time: Operand, format: Operand, zone: Operand) {
    if (time == null) return time
    const calendar = await loadCalendar(optional(format), optional(zone))
    return typed(calendar.spell((await loadCalendar(undefined, optional(zone))).parse(textOf(time))), format)
  },

  /** `$parseDate("31/01/2024", "dd/MM/yyyy")` gives ISO 8601. */
  async parseDate(text: Operand, format: Operand, zone: Operand) {
    if (text == null) return text
    return (await loadCalendar()).spell((await loadCalendar(optional(format), optional(zone))).parse(textOf(text)))
  },

  /** `$isBefore(run.time, item.end)`. Each time is in the format, or else in ISO 8601. */
  async isBefore(first: Operand, second: Operand, format: Operand, zone: Operand) {
    if (first == null || second == null) return false
    const calendar = await loadCalendar(optional(format), optional(zone))
    return calendar.parse(textOf(first)).isBefore(calendar.parse(textOf(second)))
  },

  /** `$dateAdd(run.date, "-P1M")` keeps the spelling that it was given. */
  async dateAdd(time: Operand, period: Operand, format: Operand, zone: Operand) {
    if (time == null) return time
    const calendar = await loadCalendar(optional(format), optional(zone))
    return typed(
      calendar.spell(shift(calendar.parse(textOf(time)), parsePeriod(textOf(period ?? ''))), textOf(time)),
      format,
    )
  },
}
