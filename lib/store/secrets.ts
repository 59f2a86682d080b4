import { decrypt, encrypt } from '../crypto/cipher'
import { loadKey } from '../crypto/key'
import { codeOf } from '../database/files'
import { getPrisma } from './client'
import { sourceIsGone } from './sources'

/** Ties a ciphertext to its row, so that it cannot be moved to a source that would send it elsewhere. */
const contextOf = (sourceId: string, name: string) => ['secret', sourceId, name]

export async function setSecret(sourceId: string, name: string, value: string): Promise<void> {
  const ciphertext = encrypt(loadKey(), value, contextOf(sourceId, name))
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

/** The values in clear, for the engine. They must never be sent to the browser. */
export async function readSecrets(sourceId: string): Promise<Record<string, string>> {
  const secrets = await (await getPrisma()).secret.findMany({ where: { sourceId } })
  return Object.fromEntries(
    secrets.map(({ name, ciphertext }) => [name, decrypt(loadKey(), ciphertext, contextOf(sourceId, name))]),
  )
}
