import { readFileSync, renameSync } from 'node:fs'
import { dirname } from 'node:path'
import { lock } from 'proper-lockfile'
import { syncPath, writeDraft } from '../system/files'
import { keyFile, loadKey, newKeyLine } from './key'

/** Puts a new key first in the key file, in one step. The others stay, for writes under way and for backups. */
export async function addKey(): Promise<void> {
  // Makes the file if there is none, and refuses a damaged one.
  loadKey()
  const file = keyFile()
  const release = await lock(file, { stale: 5000, retries: { retries: 40, factor: 1, minTimeout: 250 } })
  try {
    renameSync(writeDraft(file, newKeyLine() + readFileSync(file, 'utf8')), file)
    syncPath(dirname(file))
  } finally {
    await release()
  }
}
