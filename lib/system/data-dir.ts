import { mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { InletError, messageOf } from '../model/errors'

/** The folder of the embedded database and the encryption key, created on first use. */
export function dataDir(): string {
  const folder = resolve(/* turbopackIgnore: true */ process.env.INLET_DATA_DIR || join(homedir(), '.inlet'))
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
  } catch (error) {
    throw new InletError({
      code: 'database',
      message: `Cannot create the data folder ${folder}: ${messageOf(error)}.`,
      fix: 'Set INLET_DATA_DIR to a folder that you can write to.',
    })
  }
  return folder
}
