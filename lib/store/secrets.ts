import { decrypt, encrypt } from '../crypto/cipher'
import { loadKey } from '../crypto/key'
import type { Environment } from '../model/schema/environment'
import { codeOf } from '../system/files'
import { getPrisma } from './client'
import { builderEnvironmentOf, getSource, sourceIsGone } from './sources'

// No secret's own name holds a slash. Being part of the stored name, the environment is sealed with the value.
const PREFIXES = { development: 'development/', production: '' }

/** Wherever `environment` is left out, it is the one in which the builder works. */
async function prefixOf(sourceId: string, environment?: Environment): Promise<string> {
  return PREFIXES[environment ?? builderEnvironmentOf(await getSource(sourceId))]
}

async function rowsOf(sourceId: string, environment?: Environment) {
  const prefix = await prefixOf(sourceId, environment)
  const rows = await (await getPrisma()).secret.findMany({ where: { sourceId }, orderBy: { name: 'asc' } })
  return rows
    .map((row) => ({ ...row, ownName: row.name.slice(row.name.indexOf('/') + 1) }))
    .filter(({ name, ownName }) => name === prefix + ownName)
}

/** Ties a ciphertext to its row, so that it cannot be moved to a source that would send it elsewhere. */
export const secretContextOf = (sourceId: string, name: string) => ['secret', sourceId, name]

/** Both parts are in one ciphertext, so that the list cannot be changed without the key. */
export interface StoredSecret {
  value: string
  /** Where the source could send it when it was entered. */
  destinations: string[]
}

export async function setSecret(
  sourceId: string,
  ownName: string,
  secret: StoredSecret,
  environment?: Environment,
): Promise<void> {
  const name = (await prefixOf(sourceId, environment)) + ownName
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

export async function deleteSecret(sourceId: string, ownName: string, environment?: Environment): Promise<void> {
  const name = (await prefixOf(sourceId, environment)) + ownName
  await (await getPrisma()).secret.deleteMany({ where: { sourceId, name } })
}

export async function listSecretNames(sourceId: string, environment?: Environment): Promise<string[]> {
  return (await rowsOf(sourceId, environment)).map(({ ownName }) => ownName)
}

/** The values in clear, which must never be sent to the browser. One that cannot be decrypted is null. */
export async function readSecrets(
  sourceId: string,
  environment?: Environment,
): Promise<Map<string, StoredSecret | null>> {
  const secrets = await rowsOf(sourceId, environment)
  const key = loadKey()
  function open(name: string, ciphertext: string): StoredSecret | null {
    try {
      const secret = JSON.parse(decrypt(key, ciphertext, secretContextOf(sourceId, name)))
      return Array.isArray(secret.destinations) ? secret : null
    } catch {
      return null
    }
  }
  return new Map(secrets.map(({ name, ownName, ciphertext }) => [ownName, open(name, ciphertext)]))
}
