import * as z from 'zod'
import { FIXED } from './auth/fixed'
import { SESSIONS } from './auth/sessions'
import { SIGNERS } from './auth/signers'

export const auth = z.discriminatedUnion('type', [...FIXED, ...SESSIONS, ...SIGNERS])

export type AuthConfig = z.output<typeof auth>
export type AuthOf<Type extends AuthConfig['type']> = Extract<AuthConfig, { type: Type }>
