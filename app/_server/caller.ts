import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import { type Actor, allows, type Role } from '@/lib/access/roles'
import { InletError } from '@/lib/model/errors'
import { type Caller, callerOf, SIGNED_OUT } from '@/lib/server/callers'

export async function currentCaller(): Promise<Caller> {
  const caller = callerOf(await headers())
  if (!caller) throw new InletError(SIGNED_OUT)
  return caller
}

export const currentActor = async () => callerOf(await headers())?.actor

export async function authorise(role: Role = 'viewer'): Promise<Actor> {
  const actor = await currentActor()
  if (!actor) throw new InletError(SIGNED_OUT)
  if (allows(actor.role, role)) return actor
  throw new InletError({
    code: 'forbidden',
    message: `This needs the ${role} role, and ${actor.token ? 'the token has' : 'you have'} the ${actor.role} role.`,
    fix: actor.token ? 'Use a token with that role.' : 'Ask an admin for it.',
  })
}

/** The gate lets every signed-in user see every page. One that needs more calls this before it reads anything. */
export async function pageActor(role: Role = 'viewer'): Promise<Actor> {
  const actor = (await currentActor()) ?? redirect('/sign-in')
  return allows(actor.role, role) ? actor : redirect('/')
}
