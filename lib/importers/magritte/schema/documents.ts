import * as z from 'zod'
import { call } from './calls'
import { body, duration, fields, flag, headers, name, text, variables } from './values'

const shared = {
  url: name,
  headers: headers.optional(),
  parameters: fields.optional(),
  body: body.optional(),
  requestMimeType: name.optional(),
  keystorePath: name.optional(),
  keystorePassword: text.optional(),
  insecure: flag.optional(),
  tlsVersion: name.optional(),
  proxy: z
    .union([name, z.strictObject({ url: name, username: text.optional(), password: text.optional() })])
    .optional(),
}

const ntlm = z.strictObject({
  type: z.literal('magritte-rest-ntlm-source'),
  ...shared,
  user: name,
  password: text,
  domain: text.optional(),
  workstation: text.optional(),
})

const api = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('magritte-rest'), ...shared, usernamePassword: name.optional() }),
  z.strictObject({
    type: z.literal('magritte-rest-auth-call-source'),
    ...shared,
    usernamePassword: name.optional(),
    authCalls: z.array(call).default([]),
    authExpiration: duration.optional(),
  }),
  ntlm,
])

const sync = z.strictObject({
  type: z.literal('rest-source-adapter2'),
  restCalls: z.array(call).min(1),
  initialStateVars: variables.optional(),
  incrementalStateVars: variables.optional(),
  outputFileType: name.optional(),
  cacheToDisk: flag.optional(),
  oneFilePerResponse: flag.optional(),
})

export const document = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('magritte-rest-v2'), sourceMap: z.record(z.string(), api) }),
  sync,
  ntlm,
])

export type Api = z.output<typeof api>
export type Sync = z.output<typeof sync>
