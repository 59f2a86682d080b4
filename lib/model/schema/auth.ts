import * as z from 'zod'
import { apiKey, basic, bearer } from './auth/fixed'
import { login, oauth2 } from './auth/sessions'

export const auth = z.discriminatedUnion('type', [basic, bearer, apiKey, oauth2, login])

export type AuthConfig = z.output<typeof auth>
export type AuthOf<Type extends AuthConfig['type']> = Extract<AuthConfig, { type: Type }>
