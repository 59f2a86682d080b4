// The kinds of auth that first obtain a token or a session, and renew it.
import * as z from 'zod'
import { call } from '../call'
import { extract } from '../extract'
import { credential, duration, fields, headers, path, template } from '../values'
import { signedJwt } from './jwt'

const NEEDS = {
  client_credentials: ['clientId'],
  password: ['username', 'password'],
  refresh_token: ['refreshToken'],
  authorization_code: ['authorizeUrl', 'clientId'],
  jwt_bearer: ['jwt'],
} as const

const oauth2 = z
  .strictObject({
    type: z.literal('oauth2'),
    grant: z
      .enum(['client_credentials', 'refresh_token', 'password', 'authorization_code', 'jwt_bearer'])
      .describe('How the token is obtained.'),
    tokenUrl: template.describe("The token endpoint: a URL, or a path under the connection's."),
    authorizeUrl: template.optional().describe('Where Connect sends the browser, for authorization_code.'),
    clientId: template.optional().describe('The id of the application.'),
    clientSecret: credential.optional().describe('The secret of the application.'),
    clientAuth: z
      .enum(['header', 'body'])
      .optional()
      .describe('Where the client secret is sent. Default: in the body, and in a Basic header if that is refused.'),
    scope: z
      .preprocess((value) => (Array.isArray(value) ? value.join(' ') : value), template)
      .optional()
      .describe('Scopes, with spaces between.'),
    refreshToken: credential.optional().describe('The first refresh token. Inlet keeps those that follow it.'),
    username: template.optional().describe('For the password grant: the user name.'),
    password: credential.optional().describe('For the password grant: the password.'),
    jwt: signedJwt.optional().describe('For jwt_bearer: the JWT that is traded for a token.'),
    params: fields.optional().describe('More fields for the token request, such as an audience.'),
    authorizeParams: fields.optional().describe('More parameters for the authorization page.'),
    headers: headers.optional().describe('Headers for the token request.'),
    bodyFormat: z.enum(['form', 'json']).default('form').describe('How the token request is encoded.'),
    tokenPath: path.default('/access_token').describe('Where the token is in the answer.'),
    extract: extract.optional().describe("More of the answer, as vars for the connection's url, headers and query."),
    tokenHeader: template.default('Authorization').describe('The header that carries the token.'),
    tokenPrefix: z.string().default('Bearer').describe('The word before the token in that header.'),
  })
  .superRefine((config, context) => {
    const needs =
      config.grant === 'authorization_code' && config.refreshToken && !config.authorizeUrl ? [] : NEEDS[config.grant]
    for (const key of needs) {
      if (config[key] === undefined)
        context.addIssue({ code: 'custom', message: `the grant ${config.grant} needs "${key}"` })
    }
  })
  .meta({ title: 'OAuth 2' })

const login = z
  .strictObject({
    type: z.literal('login'),
    calls: z.array(call).min(1).describe('Calls that sign in. What they extract, and their cookies, make the session.'),
    expiresAfter: duration.optional().describe('Sign in again after this long. A 401 does that too.'),
  })
  .meta({ title: 'Login calls' })

export const SESSIONS = [oauth2, login] as const
