import { constants, createWriteStream, existsSync, renameSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import type pg from 'pg'
import { create } from 'tar'
import { openEmbedded } from '../database/embedded'
import { keyIdsInUse } from '../jobs/re-encrypt'
import { InletError, messageOf } from '../model/errors'
import { syncPath } from '../system/files'
import { inTransaction } from '../warehouse/sql'
import { CLUSTER, clusterOf, removingAfter, requireDatabase, withScratch } from './data-folder'
import { MANIFEST, writeManifest } from './manifest'

const LOG_SEGMENT = /^[0-9A-F]{24}$/
const NEEDED_SEGMENTS = `
  SELECT redo_wal_file AS first, pg_walfile_name(pg_current_wal_insert_lsn()) AS last FROM pg_control_checkpoint()`

/** Writes the embedded database of `folder` to a new file, whether or not it is in use. */
export async function backUp(folder: string, file: string): Promise<void> {
  requireDatabase(folder)
  requireNew(file)
  const draft = `${file}.${process.pid}.part`
  try {
    await withScratch(folder, async (scratch) => {
      const database = await openEmbedded(folder)
      const keys = await snapshot(database.pool, folder, scratch).finally(database.close)
      await writeManifest(scratch, keys)
      await removingAfter(draft, async () => {
        const archive = create({ cwd: scratch, portable: true, strict: true }, [MANIFEST, CLUSTER])
        await pipeline(archive, createGzip(), createWriteStream(draft, { mode: 0o600, flags: 'wx', flush: true }))
        requireNew(file)
        renameSync(draft, file)
      })
      syncPath(dirname(file))
    })
  } catch (error) {
    if (error instanceof InletError) throw error
    throw new InletError({
      code: 'database',
      message: `No backup was written: ${messageOf(error)}.`,
      fix: `Check that ${dirname(file)} is writable, and that it and ${folder} have room for a copy of the database.`,
    })
  }
}

function requireNew(file: string): void {
  if (existsSync(file))
    throw new InletError({ code: 'usage', message: `${file} already exists.`, fix: 'Name a new file.' })
  if (!existsSync(dirname(file)))
    throw new InletError({ code: 'usage', message: `There is no folder ${dirname(file)}.`, fix: 'Create it first.' })
}

/**
 * PGlite has one session and no background writer, so its files are at rest while a transaction holds that session.
 * If the transaction was cut short, its commit fails, and the copy is thrown away.
 */
function snapshot(pool: pg.Pool, folder: string, scratch: string): Promise<string[]> {
  return inTransaction(pool, async (client) => {
    const keys = await keyIdsInUse(client)
    await client.query('CHECKPOINT')
    const { first, last } = (await client.query(NEEDED_SEGMENTS)).rows[0]
    const isNeeded = (name: string) => !LOG_SEGMENT.test(name) || (name >= first && name <= last)
    // A silent transaction loses its turn.
    const heartbeat = setInterval(() => client.query('SELECT').catch(() => {}), 1000)
    await cp(clusterOf(folder), clusterOf(scratch), {
      recursive: true,
      dereference: true,
      mode: constants.COPYFILE_FICLONE,
      filter: (path) => isNeeded(basename(path)),
    }).finally(() => clearInterval(heartbeat))
    return keys
  })
}
