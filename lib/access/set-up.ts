// The first visitor becomes the owner. Where that could be anyone, they must show a token from the terminal.
import { hash, randomBytes, timingSafeEqual } from 'node:crypto'
import { InletError } from '../model/errors'
import type { NewUser } from './inputs'
import type { Actor } from './roles'
import { addUser, alreadySetUp, hasUsers } from './users'

const shared = globalThis as { inletSetUpToken?: string }

export function requireSetUpToken(): string {
  shared.inletSetUpToken = randomBytes(16).toString('hex')
  return shared.inletSetUpToken
}

export const needsSetUpToken = () => shared.inletSetUpToken !== undefined

const digest = (text: string) => hash('sha256', text, 'buffer')

export async function createOwner(owner: NewUser, token = ''): Promise<Actor> {
  if (await hasUsers()) throw alreadySetUp()
  if (shared.inletSetUpToken && !timingSafeEqual(digest(token.trim()), digest(shared.inletSetUpToken)))
    throw new InletError({
      code: 'forbidden',
      message: 'The set-up token is wrong.',
      fix: 'Copy it from what Inlet printed when it last started.',
    })
  return addUser(owner, 'admin', { first: true })
}
