import { getPrisma } from '../store/client'
import type { Actor } from './roles'

// Only these parts of an input are kept, so that a new field with a secret in it is left out without anyone's care.
const NAMING =
  /^(id|name|email|role|syncs?|call|table|group|environment|version|from|to|dates?|days|paused|scheduled|full|run|backfill|\w+Id)$/
const LONGEST_DETAIL = 200

/** What a change was about, in words that hold no secret. */
export function detailsOf(input: object): string {
  const parts = Object.entries(input).flatMap(([key, value]) => {
    const kept =
      key === 'secrets' && typeof value === 'object' ? Object.keys(value ?? {}) : NAMING.test(key) ? value : []
    const words = [kept].flat().filter((each) => each !== '' && ['string', 'number', 'boolean'].includes(typeof each))
    return words.length > 0 ? `${key}: ${words.join(', ').slice(0, LONGEST_DETAIL)}` : []
  })
  return parts
    .join(' · ')
    .replace(/\p{Cc}/gu, ' ')
    .toWellFormed()
}

export interface Change {
  /** Absent for the command line. */
  actor?: Actor
  what: string
  source?: string
  details?: string
}

export async function audit({ actor, what, source, details = '' }: Change): Promise<void> {
  const data = { who: actor?.email ?? 'command line', token: actor?.token, what, source, details }
  await (await getPrisma()).auditEntry.create({ data })
}

/** The newest entries, or those before the entry `before`. */
export async function listAudit(limit: number, before?: number) {
  const { auditEntry } = await getPrisma()
  return auditEntry.findMany({ where: { id: { lt: before } }, orderBy: { id: 'desc' }, take: limit })
}
