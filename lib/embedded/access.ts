import { readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, writeDraft } from '../system/files'

/** How to reach the embedded database. The file outlives the process, so that the URL stays the same. */
export interface Access {
  port: number
  password: string
  /** The database process, while it runs. */
  pid?: number
}

const accessFile = (folder: string) => join(folder, 'database.json')

export function readAccess(folder: string): Access | undefined {
  try {
    const { port, password, pid } = JSON.parse(readFileSync(accessFile(folder), 'utf8'))
    return port > 0 && port < 65536 && typeof password === 'string' && password ? { port, password, pid } : undefined
  } catch (error) {
    // A damaged file costs only the old URL: the next database process writes a new one.
    if (codeOf(error) === 'ENOENT' || error instanceof SyntaxError) return undefined
    throw error
  }
}

export function writeAccess(folder: string, access: Access): void {
  renameSync(writeDraft(accessFile(folder), `${JSON.stringify(access)}\n`), accessFile(folder))
}

export function urlOf({ port, password }: Access): string {
  return `postgresql://postgres:${password}@127.0.0.1:${port}/postgres`
}
