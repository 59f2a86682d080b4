import * as z from 'zod'
import { auth } from './auth'
import { call } from './call'
import { ruleKeys } from './request'
import { transportKeys } from './transport'
import { count, duration, fields, headers, template } from './values'

export const connectionKeys = {
  url: template.describe('The base URL, to which the path of each call is appended.'),
  auth: auth.optional().describe('How requests are authenticated.'),
  headers: headers.optional().describe('Headers sent with every request.'),
  query: fields.optional().describe('Query parameters sent with every request.'),
  ...transportKeys,
  concurrency: z.int().min(1).max(256).default(8).describe('The most requests in flight. It backs off by itself.'),
  rateLimit: z
    .strictObject({
      requests: count.describe('How many requests.'),
      per: duration.describe('In any span of this length.'),
    })
    .optional()
    .describe('A limit that all syncs and workers share.'),
  ...ruleKeys,
  test: call.optional().describe('The call that Test connection makes.'),
}

export const connection = z.strictObject(connectionKeys)

export type ConnectionConfig = z.output<typeof connection>
