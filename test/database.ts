import { randomBytes } from 'node:crypto'
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { openEmbedded } from '../lib/database/embedded'
import type { Database } from '../lib/database/pool'
import { openServer } from '../lib/database/server'
import { packagePath } from '../lib/system/package-root'
import { dependencies } from '../package.json'

/** A data folder that is initialised once, since copying it is much quicker than initdb. */
export const TEMPLATE = packagePath('node_modules', '.cache', `inlet-pglite-${dependencies['@electric-sql/pglite']}`)

/** A new data folder that holds an empty embedded database. The caller removes it. */
export function createDataFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'inlet-test-'))
  cpSync(join(TEMPLATE, 'postgres'), join(folder, 'postgres'), { recursive: true })
  return folder
}

/** An empty database: on the server at TEST_DATABASE_URL if that is set, otherwise embedded. */
export function createTestDatabase(): Promise<Database> {
  const server = process.env.TEST_DATABASE_URL
  return server ? createOnServer(server) : createEmbedded()
}

async function createEmbedded() {
  const folder = createDataFolder()
  return withCleanUp(await openEmbedded(folder), async () => rmSync(folder, { recursive: true, force: true }))
}

async function createOnServer(serverUrl: string) {
  const admin = await openServer(serverUrl)
  const name = `inlet_test_${randomBytes(8).toString('hex')}`
  await admin.pool.query(`CREATE DATABASE ${name}`)
  const url = new URL(serverUrl)
  url.pathname = name
  return withCleanUp(await openServer(url.href), async () => {
    await admin.pool.query(`DROP DATABASE ${name} WITH (FORCE)`)
    await admin.close()
  })
}

function withCleanUp(database: Database, cleanUp: () => Promise<void>): Database {
  return { ...database, close: () => database.close().finally(cleanUp) }
}
