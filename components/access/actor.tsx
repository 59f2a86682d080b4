'use client'
import { createContext, type ReactNode, use } from 'react'
import { type Actor, allows, type Role } from '@/lib/access/roles'

const ActorContext = createContext<Actor | undefined>(undefined)

export function ActorProvider({ actor, children }: { actor?: Actor; children: ReactNode }) {
  return <ActorContext value={actor}>{children}</ActorContext>
}

export const useActor = () => use(ActorContext)

/** For leaving out controls that would only be refused. The server decides what is allowed. */
export function useRole() {
  const role = useActor()?.role ?? 'viewer'
  return { role, canEdit: allows(role, 'editor') }
}

export function OnlyFor({ atLeast, children }: { atLeast: Role; children: ReactNode }) {
  return allows(useRole().role, atLeast) ? children : null
}
