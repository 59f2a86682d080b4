import * as z from 'zod'
import { paginate } from './paginate'
import { requestKeys, ruleKeys } from './request'
import { table } from './table'
import { atMostOneOf, path } from './values'

export const call = z
  .strictObject({
    ...requestKeys,
    paginate: paginate.optional().describe('How to get the next page.'),
    records: path.optional().describe('The repeating element. Default: the whole response.'),
    table: table.optional().describe('Where the records go.'),
    ...ruleKeys,
  })
  .check(atMostOneOf('json', 'form', 'body'))

export type Call = z.output<typeof call>
