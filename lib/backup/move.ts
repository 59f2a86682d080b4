import { constants } from 'node:fs'
import { cp } from 'node:fs/promises'
import type pg from 'pg'
import { openEmbedded } from '../database/embedded'
import { InletError, messageOf } from '../model/errors'
import { sqlStateOf } from '../warehouse/sql'
import { type Copied, copyRows, IS_STORED_SCHEMA } from './copy-rows'
import { clusterOf, requireDatabase, whileStopped, withScratch } from './data-folder'
import { type Definitions, dumpDefinitions } from './definitions'
import { upgradeCopy } from './upgrade'

// The SQL page makes its function again, for the server's own role. The id of a dropped table has no name to travel
// under, and on the server it could be that of another table.
const LEAVE_BEHIND = `
  DROP SCHEMA IF EXISTS _inlet_sql CASCADE;
  UPDATE _inlet.tables SET relation = 0 WHERE NOT EXISTS (SELECT FROM pg_class WHERE oid = relation);
  DELETE FROM _inlet.mirrors WHERE NOT EXISTS (SELECT FROM pg_class WHERE oid = relation)`
const SCHEMAS = `SELECT nspname AS name FROM pg_namespace WHERE ${IS_STORED_SCHEMA} AND nspname <> 'public' ORDER BY 1`

/** Copies the embedded database of `folder` to a server, in one transaction. It works on a copy, and alters no original. */
export async function move(folder: string, server: pg.Pool): Promise<Copied> {
  requireDatabase(folder)
  return whileStopped(folder, (confirm) =>
    withScratch(folder, async (scratch) => {
      const options = { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE }
      await cp(clusterOf(folder), clusterOf(scratch), options)
      await upgradeCopy(scratch, async (copy) => {
        await copy.query(LEAVE_BEHIND)
        await requireMovable(copy, server)
      })
      const definitions = await dumpDefinitions(clusterOf(scratch))
      const { pool, close } = await openEmbedded(scratch)
      return transfer(pool, server, definitions, confirm).finally(close)
    }),
  ).catch((error) => Promise.reject(explain(error, folder)))
}

async function requireMovable(copy: pg.Pool, server: pg.Pool): Promise<void> {
  const schemasOf = async (pool: pg.Pool) => (await pool.query<{ name: string }>(SCHEMAS)).rows.map(({ name }) => name)
  const own = await schemasOf(copy)
  const taken = (await schemasOf(server)).filter((name) => own.includes(name))
  if (taken.length > 0)
    throw new InletError({
      code: 'usage',
      message: `The database in DATABASE_URL already has these schemas: ${taken.join(', ')}. Nothing was changed.`,
      fix: 'Move to a new database, before Inlet is first started on it, or drop those schemas if they hold nothing you need.',
    })
  if ((await copy.query('SELECT FROM pg_largeobject_metadata LIMIT 1')).rowCount)
    throw new InletError({
      code: 'usage',
      message: 'The embedded database holds large objects, which cannot be moved. Nothing was changed.',
      fix: 'Copy them to a bytea column with lo_get, and remove them with lo_unlink.',
    })
}

async function transfer(copy: pg.Pool, server: pg.Pool, definitions: Definitions, confirm: () => Promise<void>) {
  const clients: pg.PoolClient[] = []
  async function begin(pool: pg.Pool): Promise<pg.PoolClient> {
    const client = await pool.connect()
    clients.push(client)
    await client.query('BEGIN')
    return client
  }
  try {
    const target = await begin(server)
    await target.query(definitions.beforeRows)
    const copied = await copyRows(await begin(copy), target)
    await target.query(definitions.afterRows)
    await confirm()
    // pg_dump's settings would otherwise outlast this connection, behind a pooler.
    await target.query('RESET ALL; COMMIT')
    return copied
  } finally {
    // Closing rolls back, even in the middle of a COPY.
    for (const client of clients) client.release(true)
  }
}

function explain(error: unknown, folder: string): InletError {
  if (error instanceof InletError) return error
  const state = sqlStateOf(error)
  return new InletError({
    code: 'database',
    message: `The move failed: ${messageOf(error)}. The embedded database is as it was.`,
    fix:
      state === '42501'
        ? 'Grant the user in DATABASE_URL the CREATE privilege on the database, and on its schema public if you have tables there.'
        : state?.startsWith('42') || state === '0A000'
          ? 'If the server already has that object, or is too old for it, rename or drop it on one side, and run this again.'
          : `Check that the server is running, and that it and ${folder} have room for a copy of the database.`,
  })
}
