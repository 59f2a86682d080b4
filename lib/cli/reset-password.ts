import { randomBytes } from 'node:crypto'
import { audit } from '../access/audit'
import { setPassword } from '../access/users'
import { closeStore } from '../store/client'
import { print } from './terminal'

/** The password is made here, so that it is never in a shell's history. */
export async function resetPassword(typed: string): Promise<void> {
  const email = typed.trim().toLowerCase()
  const password = randomBytes(15).toString('base64url')
  try {
    await setPassword(email, password)
    await audit({ what: 'Reset password', details: `email: ${email}` })
  } finally {
    await closeStore()
  }
  process.stderr.write(`${email} is signed out everywhere. Their new password, which they can change under Settings:\n`)
  print(password)
}
