import { existsSync, readdirSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { extract } from 'tar'
import { keyFile, loadKey } from '../crypto/key'
import { InletError, messageOf } from '../model/errors'
import { codeOf, syncPath } from '../system/files'
import { clusterOf, whileStopped, withScratch } from './data-folder'
import { type Manifest, readManifest } from './manifest'
import { upgradeCopy } from './upgrade'

export interface RestoreOptions {
  /** Set aside the database that is there. */
  replace?: boolean
  /** Go on although the key of the backup's secrets is missing. */
  withoutKey?: boolean
}

export interface Restored {
  madeAt: string
  missingKeys: string[]
  /** Where the database that was replaced is now. */
  setAside?: string
}

/** Unpacks, checks and opens the backup apart, and only then puts it in place. */
export async function restore(folder: string, file: string, options: RestoreOptions = {}): Promise<Restored> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new InletError({
      code: 'usage',
      message: `There is no file ${file}.`,
      fix: 'Name one that `inlet backup` made.',
    })
  const cluster = clusterOf(folder)
  return whileStopped(folder, (confirm) =>
    withScratch(folder, async (scratch) => {
      if (existsSync(cluster) && !options.replace)
        throw new InletError({
          code: 'usage',
          message: `${folder} already holds a database. Nothing was changed.`,
          fix: 'Add --replace to set it aside, or set INLET_DATA_DIR to another folder.',
        })
      const { madeAt, keys } = await unpack(file, scratch)
      const missingKeys = keys.filter((id) => !keysAtHand().includes(id))
      if (missingKeys.length > 0 && !options.withoutKey)
        throw new InletError({
          code: 'missing_secret',
          message: `This backup's secrets need the encryption key ${missingKeys.join(' and ')}, which is not here. Nothing was changed.`,
          fix: `Copy the old encryption.key to ${folder}, or set INLET_ENCRYPTION_KEY to it. If it is lost, add --without-key.`,
        })
      await upgradeCopy(scratch)
      const restored = clusterOf(scratch)
      for (const name of ['.', ...readdirSync(restored, { recursive: true, encoding: 'utf8' })])
        syncPath(join(restored, name))

      await confirm()
      const now = new Date().toISOString().replace(/[-:.]/g, '')
      const setAside = existsSync(cluster) ? `${cluster}.replaced-${now}` : undefined
      if (setAside) renameSync(cluster, setAside)
      renameSync(restored, cluster)
      syncPath(folder)
      return { madeAt, missingKeys, setAside }
    }),
  )
}

async function unpack(file: string, scratch: string): Promise<Manifest> {
  try {
    // In one go, so that nothing is still being written when a failure clears the folder.
    extract({
      file,
      cwd: scratch,
      sync: true,
      strict: true,
      preserveOwner: false,
      filter: (_, entry) => 'type' in entry && (entry.type === 'File' || entry.type === 'Directory'),
    })
    return await readManifest(scratch)
  } catch (error) {
    if (error instanceof InletError) throw error
    throw new InletError(
      /^E(NOSPC|DQUOT|ACCES|IO)$/.test(codeOf(error) ?? '')
        ? {
            code: 'database',
            message: `Cannot unpack ${file}: ${messageOf(error)}. Nothing was changed.`,
            fix: 'Check that you may read it, and that the data folder has room for the database.',
          }
        : {
            code: 'usage',
            message: `${file} is damaged, or is not an Inlet backup: ${messageOf(error)}. Nothing was changed.`,
            fix: 'Copy it again, or use another backup.',
          },
    )
  }
}

/** Loading a key where there is none would make one, which would then stand in the way of the old file. */
function keysAtHand(): string[] {
  if (!process.env.INLET_ENCRYPTION_KEY && !existsSync(keyFile())) return []
  return (loadKey().ring?.() ?? []).map(({ id }) => id)
}
