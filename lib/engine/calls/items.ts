import { stringifyJson } from '../../json/stringify'
import { fieldOf, isObject, type Json } from '../../json/value'
import { InletError, messageOf } from '../../model/errors'
import type { ForEach } from '../../model/schema/for-each'
import { parsePeriod } from '../../model/syntax/period'
import { wholeExpression } from '../../model/syntax/template'
import type { Context } from '../context'
import { loadCalendar, shift } from '../dates/load'
import { evaluate, type Scope } from '../expression/evaluate'
import { fromDecimal } from '../expression/numbers'
import { decimalOf } from '../expression/operators'
import { render, renderJson, renderText } from '../expression/render'
import { bindSql } from './bind-sql'

const MOST_ITEMS = 1_000_000

const tooMany = () =>
  new InletError({
    code: 'limit',
    message: '"forEach" has more than 1,000,000 items.',
    fix: 'Check its ends and its step, or split the sync.',
  })

/** The items of a `forEach`. They are settled before the first is used, so that a mistake sends no request. */
export async function itemsOf({ list, range, dates, sql }: ForEach, scope: Scope, context: Context): Promise<Json[]> {
  try {
    if (range) return await numbersIn(range, scope)
    if (dates) return await datesIn(dates, scope)
    if (sql !== undefined) return await rowsOf(sql, scope, context)
    if (await picksNone(list, scope)) return []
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
  const stepSeconds = (step.months * 31 + step.days) * 86_400 + step.milliseconds / 1000
  if ((to.toEpochSecond() - from.toEpochSecond()) / stepSeconds > MOST_ITEMS) throw tooMany()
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

async function rowsOf(template: string, scope: Scope, context: Context): Promise<Json[]> {
  const { sql, values } = await bindSql(template, scope)
  const rows = await context.commons.query(sql, values, MOST_ITEMS + 1, context.file.source.name)
  if (rows.length > MOST_ITEMS) throw tooMany()
  return rows
}

/** An expression gives nothing for a mistyped name, but also for a test that no item passes or a list with no items. */
async function picksNone(list: Json | undefined, scope: Scope): Promise<boolean> {
  const expression = typeof list === 'string' ? wholeExpression(list) : undefined
  if (expression === undefined) return false
  const start = /^\w+(\.\w+)*/.exec(expression)?.[0] ?? ''
  let value: Json | undefined = scope
  for (const key of start.split('.')) if (isObject(value)) value = fieldOf(value, key)
  const isTested = value !== undefined && expression[start.length] === '['
  const isEmpty = value === null || (Array.isArray(value) && value.length === 0)
  return (isTested || isEmpty) && (await evaluate(expression, scope, 'null')) === null
}
