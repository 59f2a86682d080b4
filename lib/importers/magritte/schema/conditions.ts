import * as z from 'zod'
import { name, pattern } from './values'

const simple = [
  z.strictObject({ type: z.literal('magritte-rest-regex-condition'), var: name, matches: pattern }),
  z.strictObject({ type: z.literal('magritte-rest-available-condition'), var: name }),
  z.strictObject({ type: z.literal('magritte-rest-non-empty-condition'), var: name }),
  z.strictObject({
    type: z.literal('magritte-rest-binary-condition'),
    toCompare: z.strictObject({ left: name, right: name }),
    op: z.enum(['=', '<', '>', '<=', '>=']),
  }),
] as const

export type Condition =
  | z.output<(typeof simple)[number]>
  | { type: 'magritte-rest-not-condition'; condition: Condition }
  | { type: 'magritte-rest-and-condition'; conditions: Condition[] }

export const condition: z.ZodType<Condition> = z.discriminatedUnion('type', [
  ...simple,
  z.strictObject({ type: z.literal('magritte-rest-not-condition'), condition: z.lazy(() => condition) }),
  z.strictObject({
    type: z.literal('magritte-rest-and-condition'),
    conditions: z.array(z.lazy(() => condition)).min(1),
  }),
])
