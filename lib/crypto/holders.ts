// A process keeps the INLET_ENCRYPTION_KEY that it started with, so a rotation must know who still has the old one.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { dataDir } from '../system/data-dir'
import { isRunning } from '../system/is-running'
import { loadKey } from './key'

function holdersFolder(): string {
  const folder = join(dataDir(), 'key-holders', hostname())
  mkdirSync(folder, { recursive: true })
  return folder
}

export function announceKey(): void {
  if (!process.env.INLET_ENCRYPTION_KEY) return
  try {
    writeFileSync(join(holdersFolder(), String(process.pid)), loadKey().id)
  } catch {
    // With its database and key given from outside, Inlet runs without a folder to write to.
  }
}

/** The running processes, on this machine and data folder, that encrypt with another key. */
export function holdersOfOtherKeys(keyId: string): number[] {
  const folder = holdersFolder()
  return readdirSync(folder)
    .map(Number)
    .filter((pid) => {
      const file = join(folder, String(pid))
      if (pid !== process.pid && isRunning(pid)) return readFileSync(file, 'utf8') !== keyId
      rmSync(file, { force: true })
      return false
    })
}
