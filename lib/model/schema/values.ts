// The kinds of value that a source file is made of. `kind` tells forms and checks what a piece of text is.
import * as z from 'zod'
import { Exact } from '../../json/exact'
import type { Json } from '../../json/value'
import { messageOf } from '../errors'
import { parseDuration } from '../syntax/duration'
import { referencesOf } from '../syntax/expression'
import { parsePath } from '../syntax/path'
import { expressionsOf } from '../syntax/template'

export function parsedBy(parse: (text: string) => unknown) {
  return z.string().superRefine((text, context) => {
    try {
      parse(text)
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) })
    }
  })
}

const checkTemplate = (text: string) => expressionsOf(text).map(referencesOf)

export const exact = z.instanceof(Exact).meta({ type: 'number' })

/** YAML reads `12345` and `true` as other types, but whoever types them as a password or a header means text. */
const asText = (value: unknown) =>
  typeof value === 'number' || typeof value === 'boolean' || value instanceof Exact ? String(value) : value

export const template = z.preprocess(asText, parsedBy(checkTemplate)).meta({ kind: 'template' })
export const credential = template.meta({ kind: 'template', secret: true })
export const expression = z.preprocess(asText, parsedBy(referencesOf)).meta({ kind: 'expression' })
export const path = parsedBy(parsePath).meta({ kind: 'path' })
export const duration = z.preprocess(asText, parsedBy(parseDuration)).meta({ kind: 'duration' })
export const text = z.preprocess(asText, z.string().min(1))
export const timezone = parsedBy((timeZone) => new Intl.DateTimeFormat('en', { timeZone })).describe(
  'A time zone such as Europe/Paris. Default: UTC.',
)
export const count = z.int().min(1)

/** A list, for which one value may stand alone. */
export const oneOrMany = <List extends z.ZodArray>(list: List) =>
  z.preprocess((value) => (typeof value === 'string' || typeof value === 'number' ? [value] : value), list)

export const statuses = oneOrMany(z.array(z.int().min(100).max(599)))

export const isTemplated = (text: string) => text.includes('{{')

/** A value of some other type, or a template that gives one. */
export const orTemplate = <Plain extends z.ZodType>(plain: Plain, fix: string) =>
  z.union([plain, template.refine(isTemplated, fix).meta({ kind: 'template' })])

function jsonOf(string: z.ZodType<string>): z.ZodType<Json> {
  const value: z.ZodType<Json> = z.lazy(() =>
    z.union([string, z.number(), exact, z.boolean(), z.null(), z.array(value), z.record(z.string(), value)]),
  )
  return value
}

export const json = jsonOf(z.string()).meta({ kind: 'json' })
/** Any value, with a template in each of its strings. */
export const templatedJson = jsonOf(parsedBy(checkTemplate)).meta({ kind: 'templated-json' })

/** Query parameters and form fields. A list repeats its name. */
export const fields = z.record(z.string(), z.union([template, z.null(), z.array(template)]))

export const headerName = z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'this is not a valid header name')
export const headers = z.record(headerName, template.nullable())

export const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'a name is letters, digits and _, and does not start with a digit')
  .refine((name) => name !== '__proto__', 'this name is reserved')

export const MAX_NAME_BYTES = 63

export const sqlName = z.preprocess(
  asText,
  z
    .string()
    .regex(/^\P{Cc}+$/u, 'a name cannot be empty or hold control characters')
    .refine(
      (name) => new TextEncoder().encode(name).length <= MAX_NAME_BYTES,
      `Postgres allows a name at most ${MAX_NAME_BYTES} bytes`,
    ),
)

/** For objects in which exactly one of some keys must be given. */
export function oneOf(...keys: string[]) {
  return z.refine<object>(
    (value) => keys.filter((key) => key in value).length === 1,
    `give exactly one of ${keys.join(', ')}`,
  )
}

export function atMostOneOf(...keys: string[]) {
  return z.refine<object>(
    (value) => keys.filter((key) => key in value).length <= 1,
    `give only one of ${keys.join(', ')}`,
  )
}
