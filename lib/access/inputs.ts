import { z } from 'zod'
import { MIN_PASSWORD_LENGTH, ROLES } from './roles'

const MAX_PASSWORD_LENGTH = 128

export const role = z.enum(ROLES)
export const email = z.string().trim().toLowerCase().max(254).pipe(z.email('it must look like name@example.com'))
export const label = z
  .string()
  .trim()
  .min(1, 'it is empty')
  .max(100)
  .regex(/^\P{Cc}*$/u, 'it has a control character')
export const typedPassword = z.string().max(MAX_PASSWORD_LENGTH)
export const newPassword = typedPassword.min(MIN_PASSWORD_LENGTH, `it needs at least ${MIN_PASSWORD_LENGTH} characters`)
export const newUser = z.object({ name: label, email, password: newPassword })
export type NewUser = z.infer<typeof newUser>
