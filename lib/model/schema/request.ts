import * as z from 'zod'
import { duration, expression, fields, headers, statuses, template, templatedJson } from './values'

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD'] as const

/** The keys that make up one request. */
export const requestKeys = {
  method: z
    .preprocess((value) => (typeof value === 'string' ? value.toUpperCase() : value), z.enum(METHODS))
    .optional()
    .describe('GET, or POST when there is a body.'),
  path: template.optional().describe("Appended to the connection's URL."),
  query: fields.optional().describe('Query parameters.'),
  headers: headers.optional().describe("Headers, over the connection's own."),
  json: templatedJson.optional().describe('A JSON body.'),
  form: fields.optional().describe('A URL-encoded form body.'),
  body: template.optional().describe('A body as text. Values are escaped to suit its Content-Type.'),
}

/** The keys that say how to treat a response. They stand on a connection or a call, and the call's win. */
export const ruleKeys = {
  retries: z.int().min(0).max(100).optional().describe('How often a passing fault is tried again. Default: 5.'),
  timeout: duration.optional().describe('How long the server may stay silent. Default: 60s.'),
  accept: statuses.optional().describe('The statuses that count as success. Default: any 2xx.'),
  retryIf: expression.optional().describe('Try again when this is true of a response.'),
  ignore: statuses.optional().describe('Statuses that mean "nothing here".'),
  ignoreIf: expression.optional().describe('Take a response as "nothing here" when this is true.'),
  failIf: expression.optional().describe('Fail when this is true of a response.'),
  retryAfter: expression.optional().describe('Seconds or an instant to wait for, before trying again.'),
}

export type RequestConfig = z.output<z.ZodObject<typeof requestKeys>>
export type Rules = z.output<z.ZodObject<typeof ruleKeys>>
