// The first visitor becomes the owner. Where that could be anyone, they must show a token from the terminal.

import { hash, randomBytes, timingSafeEqual } from 'node:crypto'
import { InletError } from '../model/errors'
import { processWide } from '../system/process-wide'
import type { NewUser } from './inputs'
import type { Actor } from './roles'
import { addUser, alreadySetUp, hasUsers } from './users'

const setUp = processWide<{ token?: string }>('set-up', () => ({}))

export function requireSetUpToken(): string {
  setUp.token = randomBytes(16).toString('hex')
  return setUp.token
}

export const needsSetUpToken = () => setUp.token !== undefined

const digest = (text: string) => hash('sha256', text, 'buffer')

export async function createOwner(owner: NewUser, token = ''): Promise<Actor> {
  if (await hasUsers()) throw alreadySetUp()
  if (setUp.token && !timingSafeEqual(digest(token.trim()), digest(setUp.token)))
    throw new InletError({
      code: 'forbidden',
      message: 'The set-up token is wrong.',
      fix: 'Copy it from what Inlet printed when it last started.',
    })
  return addUser(owner, 'admin', { first: true })
}
