// The kinds of auth that prove a secret without sending it, each by a published standard.

import * as z from 'zod'
import { credential, template } from '../values'
import { hmac } from './hmac'
import { jwt } from './jwt'

const oauth1 = z
  .strictObject({
    type: z.literal('oauth1'),
    consumerKey: template.describe('The key of the application.'),
    consumerSecret: credential.optional().describe('The secret of the application.'),
    token: credential.optional().describe("The user's access token, if the API has them."),
    tokenSecret: credential.optional().describe('The secret of that token.'),
    signatureMethod: z
      .enum(['HMAC-SHA1', 'HMAC-SHA256', 'RSA-SHA1', 'RSA-SHA256', 'PLAINTEXT'])
      .default('HMAC-SHA1')
      .describe('How requests are signed.'),
    privateKey: credential.optional().describe('For the RSA methods: the private key, as PEM.'),
    realm: template.optional().describe('The realm in the header, such as a NetSuite account id.'),
    in: z.enum(['header', 'query']).default('header').describe('Where the signature is sent.'),
  })
  .superRefine((config, context) => {
    const key = config.signatureMethod.startsWith('RSA') ? 'privateKey' : 'consumerSecret'
    if (config[key] === undefined)
      context.addIssue({ code: 'custom', message: `${config.signatureMethod} needs "${key}"` })
  })
  .meta({ title: 'OAuth 1.0a' })

const ntlm = z
  .strictObject({
    type: z.literal('ntlm'),
    username: template.describe('The user name, alone or as DOMAIN\\user.'),
    password: credential.describe('The password.'),
    domain: template.optional().describe('The Windows domain, unless the user name has it.'),
    workstation: template.optional().describe('The computer name to give, if the account is limited to some.'),
  })
  .meta({ title: 'NTLM' })

const digest = z
  .strictObject({
    type: z.literal('digest'),
    username: template.describe('The user name.'),
    password: credential.describe('The password.'),
  })
  .meta({ title: 'Digest' })

const awsSigV4 = z
  .strictObject({
    type: z.literal('awsSigV4'),
    accessKeyId: template.describe('The id of the access key.'),
    secretAccessKey: credential.describe('The secret of the access key.'),
    sessionToken: credential.optional().describe('For temporary credentials: their session token.'),
    region: template.describe('The region, such as us-east-1.'),
    service: template.describe('The signing name of the service, such as execute-api, es or s3.'),
  })
  .meta({ title: 'AWS Signature V4' })

export const SIGNERS = [oauth1, ntlm, digest, jwt, hmac, awsSigV4] as const
