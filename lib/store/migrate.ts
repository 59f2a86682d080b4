import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type pg from 'pg'
import { InletError, messageOf } from '../model/errors'
import { packagePath } from '../system/package-root'

// Prisma's own table, so that its tools can read the history. The lock makes simultaneous starts take turns.
const PREPARE = `
  BEGIN;
  SELECT pg_advisory_xact_lock(hashtext('inlet migrations'));
  CREATE SCHEMA IF NOT EXISTS _inlet_app;
  CREATE TABLE IF NOT EXISTS _inlet_app._prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`
const HISTORY = 'SELECT migration_name AS name, checksum FROM _inlet_app._prisma_migrations'
const RECORD = `
  INSERT INTO _inlet_app._prisma_migrations (id, migration_name, checksum, finished_at, applied_steps_count)
  VALUES (gen_random_uuid(), $1, $2, now(), 1)`

interface Applied {
  name: string
  checksum: string
}

function readMigrations(folder: string): (Applied & { sql: string })[] {
  const names = readdirSync(folder).filter((name) => /^\d/.test(name))
  return names.sort().map((name) => {
    // Git may check the file out with either line ending.
    const sql = readFileSync(join(folder, name, 'migration.sql'), 'utf8').replaceAll('\r\n', '\n')
    return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') }
  })
}

function checkHistory(history: Applied[], known: Applied[]): void {
  for (const { name, checksum } of history) {
    const migration = known.find((candidate) => candidate.name === name)
    if (!migration)
      throw new InletError({
        code: 'database',
        message: `This database was upgraded by a newer Inlet (migration ${name}).`,
        fix: 'Upgrade Inlet, or use another database.',
      })
    if (migration.checksum !== checksum)
      throw new InletError({
        code: 'database',
        message: `Migration ${name} was edited after it was applied.`,
        fix: 'Restore the file, and put the change in a new migration.',
      })
  }
}

/** Applies the pending migrations, all or none, and returns their names. */
export async function migrate(pool: pg.Pool, folder = packagePath('prisma', 'migrations')): Promise<string[]> {
  const migrations = readMigrations(folder)
  const client = await pool.connect()
  try {
    await client.query(PREPARE)
    const history = (await client.query<Applied>(HISTORY)).rows
    checkHistory(history, migrations)
    const pending = migrations.filter(({ name }) => !history.some((applied) => applied.name === name))
    for (const { name, sql, checksum } of pending) {
      await client.query(sql)
      await client.query(RECORD, [name, checksum])
    }
    await client.query('COMMIT')
    return pending.map(({ name }) => name)
  } catch (error) {
    if (error instanceof InletError) throw error
    throw new InletError({
      code: 'database',
      message: `Cannot set up Inlet's own tables: ${messageOf(error)}.`,
      fix: 'Check that the database user has the CREATE privilege on the database. Nothing was changed.',
    })
  } finally {
    // Closing the connection rolls back whatever was not committed.
    client.release(true)
  }
}
