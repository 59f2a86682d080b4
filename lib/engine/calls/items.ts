import { stringifyJson, textOf } from '../../json/stringify'
import { isObject, type Json } from '../../json/value'
import { InletError, messageOf } from '../../model/errors'
import type { ForEach } from '../../model/schema/for-each'
import { parsePeriod } from '../../model/syntax/period'
import { parseTemplate } from '../../model/syntax/template'
import type { Commons } from '../commons'
import { loadCalendar, shift } from '../dates/load'
import { evaluate, type Scope } from '../expression/evaluate'
import { fromDecimal } from '../expression/numbers'
import { decimalOf } from '../expression/operators'
import { render, renderJson, renderText } from '../expression/render'

export const MOST_ITEMS = 1_000_000

const tooMany = () =>
  new InletError({
    code: 'limit',
    message: '"forEach" has more than 1,000,000 items.',
    fix: 'Check its ends and its step, or split the sync.',
  })

/** The items of a `forEach`. They are settled before the first is used, so that a mistake sends no request. */
export async function itemsOf({ list, range, dates, sql }: ForEach, scope: Scope, commons: Commons): Promise<Json[]> {
  try {
    if (range) return await numbersIn(range, scope)
    if (dates) return await datesIn(dates, scope)
    if (sql !== undefined) return await rowsOf(sql, scope, commons)
    const items = await renderJson(list ?? null, scope)
    if (isObject(items)) throw new Error(`it needs a list, and got ${stringifyJson(items).slice(0, 60)}`)
    // An expression gives a list of one as the value alone, and a list of none as null.
    return Array.isArray(items) ? items : items === null ? [] : [items]
  } catch (error) {
    if (error instanceof InletError) throw error
    throw new InletError({
      code: 'template',
      message: `"forEach" has no items to give: ${messageOf(error)}.`,
      fix: 'Check its settings.',
    })
  }
}

async function numbersIn(range: NonNullable<ForEach['range']>, scope: Scope): Promise<Json[]> {
  const read = async (template: string) => decimalOf(await render(template, scope))
  const [from, to, step] = [await read(range.from), await read(range.to), await read(range.step)]
  if (step.isZero()) throw new Error('its step is 0')
  const length = Math.max(0, to.minus(from).dividedBy(step).floor().toNumber() + 1)
  if (length > MOST_ITEMS) throw tooMany()
  return Array.from({ length }, (_, index) => fromDecimal(from.plus(step.times(index))))
}

async function datesIn(dates: NonNullable<ForEach['dates']>, scope: Scope): Promise<Json[]> {
  const calendar = await loadCalendar(dates.format, dates.timezone)
  const first = await renderText(dates.from, scope)
  const [from, to, step] = [
    calendar.parse(first),
    calendar.parse(await renderText(dates.to, scope)),
    parsePeriod(dates.step),
  ]
  if (!shift(from, step).isAfter(from)) throw new Error('its step does not move forward')
  if (shift(from, { ...step, months: Math.min(step.months, 1) }, MOST_ITEMS).isBefore(to)) throw tooMany()
  // With a step of hours, the first item must not be spelled as a bare date while the others have a time.
  const example = step.milliseconds === 0 || first.length > 10 ? first : ''
  const items: Json[] = []
  for (let start = from; !start.isAfter(to) || (dates.atLeastOnce && items.length === 0); ) {
    // By default counted from the first, so that months from 31 January do not all end on the 28th.
    const end = dates.cumulative ? shift(start, step) : shift(from, step, items.length + 1)
    items.push({ start: calendar.spell(start, example), end: calendar.spell(end, example) })
    start = end
  }
  return items
}

/** Each `{{ }}` becomes a bound parameter, with or without quotes around it. */
async function rowsOf(template: string, scope: Scope, commons: Commons): Promise<Json[]> {
  const values: (string | null)[] = []
  let sql = ''
  for (const part of parseTemplate(template)) {
    if (typeof part === 'string') sql += part
    else {
      const value = await evaluate(part.expression, scope, 'fail')
      sql += `\0${values.push(value === null ? null : textOf(value))}\0`
    }
  }
  const bind = (text: string) => text.replace(/\0(\d+)\0/g, '$$$1')
  const inQuotes = (quoted: string) =>
    /^'\0\d+\0'$/.test(quoted)
      ? bind(quoted.slice(1, -1))
      : quoted.includes('\0')
        ? `(${quoted.replace(/\0(\d+)\0/g, "' || $$$1 || '")})`
        : quoted
  const rows = await commons.query(bind(sql.replace(/'(?:[^']|'')*'/g, inQuotes)), values, MOST_ITEMS + 1)
  if (rows.length > MOST_ITEMS) throw tooMany()
  return rows
}
