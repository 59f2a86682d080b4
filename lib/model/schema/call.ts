import * as z from 'zod'
import { extract } from './extract'
import { paginate } from './paginate'
import { requestKeys, ruleKeys } from './request'
import { table } from './table'
import { atMostOneOf, duration, path, text } from './values'

export const call = z
  .strictObject({
    connection: text.optional().describe('One of the named connections. Default: the top level.'),
    ...requestKeys,
    paginate: paginate.optional().describe('How to get the next page.'),
    records: path.optional().describe('The repeating element. Default: the whole response.'),
    table: table.optional().describe('Where the records go.'),
    extract: extract.optional().describe('Variables to set from the response, in order.'),
    delay: duration.optional().describe('A wait between requests, which makes them serial.'),
    ...ruleKeys,
  })
  .check(atMostOneOf('json', 'form', 'body'))

export type Call = z.output<typeof call>
