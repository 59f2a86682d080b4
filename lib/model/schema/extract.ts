import * as z from 'zod'
import { parsePattern } from '../syntax/pattern'
import {
  exact,
  expression,
  headerName,
  oneOf,
  parsedBy,
  path,
  template,
  templatedJson,
  text,
  variableName,
} from './values'

const ROOT = /^(vars|item|parent|params|response)\b/

/** `from: token`, `from: vars.token` and `from: "{{ vars.token }}"` all mean the same. */
function asTemplate(value: unknown): unknown {
  if (typeof value !== 'string' || !/^[A-Za-z_][\w.]*$/.test(value)) return value
  return ROOT.test(value) ? `{{ ${value} }}` : `{{ vars.${value} }}`
}

const pattern = parsedBy(parsePattern).meta({ kind: 'regex' })

const longForm = z
  .strictObject({
    path: path.optional().describe('A path into the response.'),
    header: headerName.optional().describe('A response header.'),
    cookie: text.optional().describe('A cookie that the response sets.'),
    regex: pattern.optional().describe('A regular expression. Gives its first group, or else the whole match.'),
    css: text.optional().describe("A CSS selector, for HTML. Gives the element's text."),
    attribute: text.optional().describe('With css: give this attribute, and not the text.'),
    value: templatedJson.optional().describe('A template, which may read the response, or any value.'),
    all: z.boolean().optional().describe('Give every match, as a list, and not only the first.'),
    from: z.preprocess(asTemplate, template).optional().describe('A variable to read, in place of the response.'),
    when: expression.optional().describe('Set the variable only if this is true.'),
    optional: z
      .union([z.boolean(), z.enum(['keep', 'unset'])])
      .optional()
      .describe('If nothing is found, do not fail: give null (true), keep the old value, or unset the variable.'),
    required: z.boolean().optional().describe('Fail on null too, and not only if nothing is found.'),
    secret: z.boolean().optional().describe('Mask the value wherever it would be shown.'),
    collect: z.enum(['append', 'max']).optional().describe('Over many responses: gather a list, or keep the highest.'),
  })
  .check(oneOf('path', 'header', 'cookie', 'regex', 'css', 'value'))
  .refine(({ css, attribute }) => attribute === undefined || css !== undefined, '"attribute" goes with "css"')

export const extract = z.record(variableName, z.union([path, longForm]))

const otherValue = z.union([z.null(), exact, z.array(templatedJson)]).transform((value): Extractor => ({ value }))

/** Before a request there is no response, so a bare value is a template and not a path. */
export const assignments = z.record(variableName, z.union([z.number(), z.boolean(), otherValue, template, longForm]))

export type Extractor = z.output<typeof longForm>
export type Extracts = z.output<typeof extract>
export type Assignments = z.output<typeof assignments>
