import { hash, randomBytes } from 'node:crypto'
import { InletError } from '../model/errors'
import { DAY_MS } from '../model/syntax/duration'
import { getPrisma } from '../store/client'
import { type Actor, allows, type Role } from './roles'

// A busy token is not written to on every request.
const LAST_USE_PRECISION_MS = 60_000

// 256 random bits cannot be guessed, so a slow hash would add nothing.
const hashOf = (token: string) => hash('sha256', token)
const inReachOf = ({ id, role }: Actor) => (role === 'admin' ? {} : { userId: id })

/** Gives the token, which is not stored and cannot be shown again. */
export async function createToken(owner: Actor, { name, role, days }: { name: string; role: Role; days?: number }) {
  if (!allows(owner.role, role))
    throw new InletError({ code: 'forbidden', message: 'A token cannot have a higher role than yours.' })
  const token = `inlet_${randomBytes(32).toString('base64url')}`
  const expiresAt = days ? new Date(Date.now() + days * DAY_MS) : null
  await (await getPrisma()).apiToken.create({ data: { userId: owner.id, name, role, hash: hashOf(token), expiresAt } })
  return token
}

/** An admin sees everyone's. */
export async function listTokens(actor: Actor) {
  return (await getPrisma()).apiToken.findMany({
    where: inReachOf(actor),
    select: { id: true, name: true, role: true, expiresAt: true, lastUsedAt: true, user: { select: { email: true } } },
    orderBy: { createdAt: 'desc' },
  })
}

export type TokenView = Awaited<ReturnType<typeof listTokens>>[number]

export async function revokeToken(actor: Actor, id: string, name: string): Promise<void> {
  const { count } = await (await getPrisma()).apiToken.deleteMany({ where: { id, name, ...inReachOf(actor) } })
  if (count === 0) throw new InletError({ code: 'usage', message: 'You have no such token.' })
}

export async function actorOfToken(token: string): Promise<Actor | undefined> {
  const { apiToken } = await getPrisma()
  const found = await apiToken.findUnique({ where: { hash: hashOf(token) }, include: { user: true } })
  const now = Date.now()
  if (!found || (found.expiresAt && found.expiresAt.getTime() <= now)) return undefined
  if (now - (found.lastUsedAt?.getTime() ?? 0) > LAST_USE_PRECISION_MS)
    await apiToken.updateMany({ where: { id: found.id }, data: { lastUsedAt: new Date(now) } })
  const { id, name, email, role } = found.user
  // Its owner may have lost a role since it was made.
  return { id, name, email, role: allows(role, found.role) ? found.role : role, token: found.name }
}
