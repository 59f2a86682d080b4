import * as z from 'zod'
import { credential, template, text } from '../values'

const basic = z
  .strictObject({
    type: z.literal('basic'),
    username: template.describe('The user name.'),
    password: credential.default('').describe('The password.'),
  })
  .meta({ title: 'Basic' })

const bearer = z
  .strictObject({
    type: z.literal('bearer'),
    token: credential.describe('Sent as "Authorization: Bearer TOKEN".'),
  })
  .meta({ title: 'Bearer token' })

const apiKey = z
  .strictObject({
    type: z.literal('apiKey'),
    in: z.enum(['header', 'query', 'cookie', 'body']).default('header').describe('Where the key is sent.'),
    name: text.describe('The name of the header, parameter, cookie or body field.'),
    value: credential.describe('The key.'),
  })
  .meta({ title: 'API key' })

export const FIXED = [basic, bearer, apiKey] as const
