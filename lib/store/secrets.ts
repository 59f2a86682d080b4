import { decrypt, encrypt } from '../crypto/cipher'
import { loadKey } from '../crypto/key'
import { codeOf } from '../database/files'
import { getPrisma } from './client'
import { sourceIsGone } from './sources'

/** Ties a ciphertext to its row, so that it cannot be moved to a source that would send it elsewhere. */
export const secretContextOf = (sourceId: string, name: string) => ['secret', sourceId, name]

/** Both parts are in one ciphertext, so that the list cannot be changed without the key. */
export interface StoredSecret {
  value: string
  /** Where the source could send it when it was entered. */
  destinations: string[]
}

export async function setSecret(sourceId: string, name: string, secret: StoredSecret): Promise<void> {
  const ciphertext = encrypt(loadKey(), JSON.stringify(secret), secretContextOf(sourceId, name))
  const prisma = await getPrisma()
  try {
    await prisma.secret.upsert({
      where: { sourceId_name: { sourceId, name } },
      create: { sourceId, name, ciphertext },
      update: { ciphertext },
    })
  } catch (error) {
    throw codeOf(error) === 'P2003' ? sourceIsGone() : error
  }
}

export async function deleteSecret(sourceId: string, name: string): Promise<void> {
  await (await getPrisma()).secret.deleteMany({ where: { sourceId, name } })
}

export async function listSecretNames(sourceId: string): Promise<string[]> {
  const prisma = await getPrisma()
  const secrets = await prisma.secret.findMany({
    where: { sourceId },
    select: { name: true },
    orderBy: { name: 'asc' },
  })
  return secrets.map(({ name }) => name)
}

/** The values in clear, which must never be sent to the browser. One that cannot be decrypted is null. */
export async function readSecrets(sourceId: string): Promise<Map<string, StoredSecret | null>> {
  const secrets = await (await getPrisma()).secret.findMany({ where: { sourceId }, orderBy: { name: 'asc' } })
  const key = loadKey()
  function open(name: string, ciphertext: string): StoredSecret | null {
    try {
      const secret = JSON.parse(decrypt(key, ciphertext, secretContextOf(sourceId, name)))
      return Array.isArray(secret.destinations) ? secret : null
    } catch {
      return null
    }
  }
  return new Map(secrets.map(({ name, ciphertext }) => [name, open(name, ciphertext)]))
}
