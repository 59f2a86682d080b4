import { randomUUID } from 'node:crypto'
import { closeSync, fsyncSync, openSync, writeFileSync } from 'node:fs'

/** Flushes a file, or a folder's list of names, to the disk. */
export function syncPath(path: string): void {
  // Windows cannot flush a handle that was opened for reading.
  if (process.platform === 'win32') return
  const descriptor = openSync(path, 'r')
  try {
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/** Writes a private file beside `path`, to be moved or linked into place so that nobody reads half of it. */
export function writeDraft(path: string, text: string): string {
  const draft = `${path}.${randomUUID()}`
  writeFileSync(draft, text, { mode: 0o600, flush: true })
  return draft
}

/** The `code` of a system, Postgres or Prisma error. */
export function codeOf(error: unknown): string | undefined {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : undefined
}
