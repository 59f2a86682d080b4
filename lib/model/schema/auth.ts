import * as z from 'zod'
import { apiKey, basic, bearer } from './auth/fixed'
import { hmac } from './auth/hmac'
import { jwt } from './auth/jwt'
import { login, oauth2 } from './auth/sessions'
import { awsSigV4, digest, ntlm, oauth1 } from './auth/signers'

export const auth = z.discriminatedUnion('type', [
  basic,
  bearer,
  apiKey,
  oauth2,
  login,
  oauth1,
  ntlm,
  digest,
  jwt,
  hmac,
  awsSigV4,
])

export type AuthConfig = z.output<typeof auth>
export type AuthOf<Type extends AuthConfig['type']> = Extract<AuthConfig, { type: Type }>
