import { hkdfSync, randomBytes } from 'node:crypto'
import { existsSync, linkSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { InletError } from '../model/errors'
import { dataDir } from '../system/data-dir'
import { codeOf, syncPath, writeDraft } from '../system/files'

export interface Key {
  /** Public: it is stored in each ciphertext. */
  id: string
  bytes: Buffer
  /** Every key that may decrypt, read afresh, because the key may have been rotated since this one was loaded. */
  ring?(): Key[]
}

const MIN_LENGTH = 32

export const keyFile = () => join(dataDir(), 'encryption.key')
export const newKeyLine = () => `${randomBytes(32).toString('hex')}\n`

/** The key in INLET_ENCRYPTION_KEY, or else in the data folder's key file, which is made on first use. */
export function loadKey(): Key {
  return { ...(loadRing()[0] as Key), ring: loadRing }
}

/** The current key, then the retired ones, which only decrypt. */
function loadRing(): Key[] {
  if (process.env.INLET_ENCRYPTION_KEY) {
    return ['INLET_ENCRYPTION_KEY', 'INLET_OLD_ENCRYPTION_KEY'].flatMap((name) => {
      const given = process.env[name]
      return given ? deriveKey(given, name) : []
    })
  }
  const file = keyFile()
  if (!existsSync(file)) createKeyFile(file)
  const lines = readFileSync(file, 'utf8')
    .trim()
    .split(/\s*\n\s*/)
  return lines.map((line) => deriveKey(line, file))
}

export function deriveKey(text: string, origin: string): Key {
  const material = text.trim()
  if (material.length < MIN_LENGTH)
    throw new InletError({
      code: 'usage',
      message: `The encryption key in ${origin} is shorter than ${MIN_LENGTH} characters.`,
      fix: 'Restore the key, or make a new one with `openssl rand -hex 32`.',
    })
  const derive = (purpose: string, length: number) =>
    Buffer.from(hkdfSync('sha256', material, 'inlet', purpose, length))
  return { id: derive('key id', 4).toString('hex'), bytes: derive('encryption', 32) }
}

function createKeyFile(file: string): void {
  const draft = writeDraft(file, newKeyLine())
  try {
    // Unlike a rename, a link fails if another process got there first, and then that key stands.
    linkSync(draft, file)
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error
  } finally {
    rmSync(draft)
  }
  syncPath(dirname(file))
}
