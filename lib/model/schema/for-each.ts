import * as z from 'zod'
import { parsePeriod } from '../syntax/period'
import { oneOf, parsedBy, template, templatedJson, text, timezone } from './values'

export const period = parsedBy(parsePeriod).meta({ kind: 'period' })
export const dateFormat = text.describe('A Java pattern such as yyyyMMdd, or epoch, or epochMillis. Default: ISO 8601.')

const range = z.strictObject({
  from: template.describe('The first number.'),
  to: template.describe('The last number, included.'),
  step: template.default('1').describe('What is added for each item.'),
})

const dates = z.strictObject({
  from: template.describe('The first date or time.'),
  to: template.describe('The last date or time, included.'),
  step: period.default('P1D').describe('A period such as P1D, P1M or PT6H.'),
  format: dateFormat.optional(),
  timezone: timezone.optional(),
  cumulative: z.boolean().optional().describe('Add each step to the item before: 31 January, 28 February, 28 March.'),
  atLeastOnce: z.boolean().optional().describe('Give the first item even if it is past the last.'),
})

const queue = z.strictObject({
  full: z.array(templatedJson).describe('The items of the first run, and of a run with --full.'),
  changes: z
    .array(z.array(templatedJson))
    .default([])
    .describe('Groups of items. Each later run takes the next group.'),
})

export const forEach = z
  .strictObject({
    list: templatedJson.optional().describe('The items, or a template that gives a list.'),
    range: range.optional().describe('Numbers.'),
    dates: dates.optional().describe('Dates or times. Each item has a start and an end, which is the next start.'),
    queue: queue.optional().describe('One list for the full load, then one group for each later run.'),
    sql: template.optional().describe('A query on the destination database. Each item has its columns.'),
  })
  .check(oneOf('list', 'range', 'dates', 'sql', 'queue'))

export type ForEach = z.output<typeof forEach>
