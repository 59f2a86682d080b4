import * as z from 'zod'
import { atMostOneOf, oneOf } from '../../../model/schema/values'
import { condition } from './conditions'
import { extractors } from './extractors'
import {
  body,
  duration,
  fields,
  flag,
  headers,
  integer,
  name,
  oneOrMore,
  period,
  text,
  value,
  variables,
} from './values'

const core = {
  path: text.optional(),
  method: z
    .preprocess(
      (method) => (typeof method === 'string' ? method.toUpperCase() : method),
      z.enum(['GET', 'POST', 'PUT', 'PATCH']),
    )
    .optional(),
  source: name.optional(),
  parameters: fields.optional(),
  headers: headers.optional(),
  body: body.optional(),
  formBody: fields.optional(),
  requestMimeType: name.optional(),
  validResponseCodes: oneOrMore(integer(100)).optional(),
  retries: integer(0).optional(),
  extractor: extractors.optional(),
  saveResponse: flag.optional(),
  filename: name.optional(),
  addTimestampToFilename: flag.optional(),
}

const loop = {
  ...core,
  timeBetweenCalls: duration.optional(),
  maxIterationsAllowed: integer(1).optional(),
  initialState: variables.optional(),
}
const conditional = {
  checkConditionFirst: flag.optional(),
  condition: condition.optional(),
  until: condition.optional(),
}
const increasing = { paramToIncrease: name, initValue: value }

const single = z.strictObject({ type: z.literal('magritte-rest-call'), ...core, path: text })
const paging = z.strictObject({
  type: z.literal('magritte-paging-inc-param-call'),
  ...loop,
  ...conditional,
  ...increasing,
  increaseBy: value,
})
const dated = z.strictObject({
  type: z.enum(['magritte-increasing-date-param-call', 'magritte-increasing-time-param-call']),
  ...loop,
  ...increasing,
  checkConditionFirst: flag.optional(),
  increaseBy: period,
  stopValue: value,
  format: name.optional(),
})
const doWhile = z.strictObject({ type: z.literal('magritte-do-while-call'), ...loop, ...conditional })
const iterable = z.strictObject({
  type: z.literal('magritte-iterable-state-call'),
  ...loop,
  iterableField: name,
  iteratorExtractor: extractors.optional(),
  parallelism: integer(1).optional(),
})

export type PagingCall = z.output<typeof paging> & { onEach?: Call[] }
export type DatedCall = z.output<typeof dated> & { onEach?: Call[] }
export type DoWhileCall = z.output<typeof doWhile> & { onEach?: Call[] }
export type IterableCall = z.output<typeof iterable> & { onEach?: Call[] }
export type LoopCall = PagingCall | DatedCall | DoWhileCall | IterableCall
export type Call = (z.output<typeof single> & { onEach?: undefined }) | LoopCall

const nested = { onEach: z.array(z.lazy((): z.ZodType<Call> => call)).optional() }

export const call: z.ZodType<Call> = z
  .discriminatedUnion('type', [
    single,
    paging.extend(nested).check(oneOf('condition', 'until')),
    dated.extend(nested),
    doWhile.extend(nested).check(oneOf('condition', 'until')),
    iterable.extend(nested),
  ])
  .check(atMostOneOf('body', 'formBody'))
