import * as z from 'zod'
import { assignments, extract } from './extract'
import { forEach } from './for-each'
import { formatKeys, records } from './format'
import { incremental } from './incremental'
import { paginate } from './paginate'
import { requestKeys, ruleKeys } from './request'
import { table } from './table'
import { atMostOneOf, count, duration, expression, template, text, variableName } from './values'

const poll = z.strictObject({
  until: expression.describe('Ask again until this is true of the response.'),
  every: duration.default('5s').describe('The wait before asking again.'),
  timeout: duration.default('1h').describe('Fail after this long.'),
})

const file = z.union([
  z.boolean(),
  template,
  z.strictObject({
    name: template.optional().describe("A template for each file's name."),
    table: table.optional().describe('Keep each response as a row of this table, and not as a file.'),
  }),
])

/** The keys that say whether and how often a call is made. They are all that a call with no request may have. */
export const flowKeys = {
  description: z.string().optional().describe('What the outline calls it, in place of its path.'),
  when: expression.optional().describe('Make the call only if this is true.'),
  forEach: forEach.optional().describe('Repeat the call for each {{ item }}.'),
  while: expression.optional().describe('Repeat the call while this is true.'),
  checkFirst: z.boolean().optional().describe('Test "while" before the first time too.'),
  maxIterations: count.optional().describe('Fail, rather than repeat or page more often than this.'),
  delay: duration.optional().describe('A wait between requests, which makes them serial.'),
  set: assignments.optional().describe('Variables to set before the request, in order.'),
}

const ownKeys = {
  connection: text.optional().describe('One of the named connections. Default: the top level.'),
  ...requestKeys,
  readOnly: z.boolean().optional().describe('Whether the request changes nothing. Default: by its method.'),
  ...formatKeys,
  ...flowKeys,
  paginate: paginate.optional().describe('How to get the next page.'),
  poll: poll.optional().describe('Repeat the request until it is ready. Only the last response counts.'),
  extract: extract.optional().describe('Variables to set from the response, in order.'),
  records: records.optional().describe('The repeating element. Default: the whole response.'),
  filter: expression.optional().describe('Keep a record only if this is true.'),
  incremental: incremental.optional().describe('Ask only for what has changed since the last run.'),
  table: table.optional().describe('Where the records go.'),
  file: file.optional().describe('Keep each raw response: true, or a template for its name.'),
  as: variableName.optional().describe('A name for the record, or else the item, in all the calls below.'),
  ...ruleKeys,
}

export type Call = z.output<z.ZodObject<typeof ownKeys>> & { calls?: Call[]; steps?: Call[] }

const nested = (): z.ZodOptional<z.ZodType<Call[]>> => z.array(call).optional()

export const call: z.ZodType<Call> = z
  .strictObject({
    ...ownKeys,
    get calls() {
      return nested().describe('Calls made once for each record, as {{ parent }}.')
    },
    get steps() {
      return nested().describe('Calls made in order after each response, or in place of a request.')
    },
  })
  .check(atMostOneOf('json', 'form', 'body'))
