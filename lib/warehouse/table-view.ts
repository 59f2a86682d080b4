// Which rows of a table the data browser shows. It runs in the browser too.
import * as z from 'zod'

export const OPERATORS = {
  is: '=',
  not: '≠',
  contains: 'contains',
  above: '>',
  from: '≥',
  below: '<',
  to: '≤',
  null: 'is null',
  filled: 'is not null',
} as const
export type Operator = keyof typeof OPERATORS

export const takesValue = (operator: Operator) => operator !== 'null' && operator !== 'filled'

const filter = z.object({
  column: z.string(),
  operator: z.enum(Object.keys(OPERATORS) as Operator[]),
  value: z.string(),
})
export type Filter = z.infer<typeof filter>

const view = z.object({
  sort: z.object({ column: z.string(), descending: z.boolean() }).optional(),
  filters: z.array(filter).max(20).optional(),
  /** The key of the row that comes just before the page, or just after it. */
  after: z.array(z.string()).optional(),
  before: z.array(z.string()).optional(),
})
export type TableView = z.infer<typeof view>

/** From the JSON in an address. One that was mangled gives the plain table. */
export function parseView(text: unknown): TableView {
  try {
    return view.parse(JSON.parse(String(text)))
  } catch {
    return {}
  }
}
