import * as z from 'zod'
import { credential, duration, headerName, templatedJson } from '../values'

export const secretEncoding = z
  .enum(['text', 'base64', 'hex'])
  .default('text')
  .describe('How the shared secret is written. Base64 and hex are decoded before use.')

const ALGORITHMS = [
  ...(['HS256', 'HS384', 'HS512', 'RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512'] as const),
  ...(['ES256', 'ES384', 'ES512', 'EdDSA'] as const),
]

/** How a JWT is made, whether it is sent to the API or traded for a token. */
export const signedJwt = z.strictObject({
  key: credential.describe('A shared secret, or a private key as PEM.'),
  algorithm: z
    .enum(ALGORITHMS)
    .optional()
    .describe('How it is signed. Default: by the key, so HS256 for a shared secret, RS256 for RSA.'),
  keyEncoding: secretEncoding,
  passphrase: credential.optional().describe('The passphrase of an encrypted private key.'),
  claims: z
    .record(z.string(), templatedJson)
    .optional()
    .describe('Claims such as iss, sub and aud. Inlet adds iat and exp; null leaves one out.'),
  header: z.record(z.string(), templatedJson).optional().describe("More fields for the JWT's header, such as kid."),
  lifetime: duration.default('3m').describe('How long each JWT is valid.'),
  jti: z.boolean().optional().describe('Give each JWT a random id, as the claim jti.'),
})

export type JwtConfig = z.output<typeof signedJwt>

export const jwt = z
  .strictObject({
    type: z.literal('jwt'),
    ...signedJwt.shape,
    tokenHeader: headerName.default('Authorization').describe('The request header that carries the JWT.'),
    tokenPrefix: z.string().default('Bearer').describe('The word before the JWT in that header.'),
  })
  .meta({ title: 'Signed JWT' })
