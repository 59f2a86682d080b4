import { statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { backUp } from '../backup/back-up'
import { move } from '../backup/move'
import { type RestoreOptions, restore } from '../backup/restore'
import { keyFile } from '../crypto/key'
import { openServer } from '../database/server'
import { InletError } from '../model/errors'
import { plural } from '../model/plural'
import { dataDir } from '../system/data-dir'
import { print, printWarnings } from './terminal'

const serverUrl = () => process.env.DATABASE_URL?.trim()
const keyPlace = () => (process.env.INLET_ENCRYPTION_KEY ? 'INLET_ENCRYPTION_KEY' : keyFile())
const filesFolder = () => join(dataDir(), 'files')

export async function backupCommand(name: string): Promise<void> {
  refuseServer('pg_dump')
  exitOnSignal()
  const file = resolve(name)
  await backUp(dataDir(), file)
  print(`Backed up the embedded database to ${file} (${(statSync(file).size / 1e6).toFixed(1)} MB).

Not in the backup:
  The encryption key  Keep ${keyPlace()} in another safe place. Stored secrets cannot be read without it.
  Raw files           Copy ${filesFolder()} too, if your syncs keep any.`)
}

export async function restoreCommand(name: string, options: RestoreOptions): Promise<void> {
  refuseServer('pg_restore')
  exitOnSignal()
  const { madeAt, missingKeys, setAside } = await restore(dataDir(), resolve(name), options)
  print(`Restored the backup of ${madeAt} to ${dataDir()}.`)
  if (setAside) print(`The database that was there is now ${setAside}. Delete it when you no longer need it.`)
  print(`The encryption key and the raw files in ${filesFolder()} were left as they are.`)
  if (missingKeys.length > 0)
    printWarnings(['Without the old key, enter each secret again, and run syncs whose state is encrypted in full.'])
}

export async function moveCommand(): Promise<void> {
  const url = serverUrl()
  if (!url)
    throw new InletError({
      code: 'usage',
      message: 'DATABASE_URL does not name a server to move to.',
      fix: 'Run it as: DATABASE_URL=postgresql://user:password@host:5432/database inlet move',
    })
  exitOnSignal()
  const server = await openServer(url)
  const { tables, rows } = await move(dataDir(), server.pool).finally(server.close)
  print(`Copied Inlet's own records and ${plural(tables, 'table')} with ${plural(rows, 'row')} to the server.
From now on, start Inlet with this DATABASE_URL. The embedded database is unchanged, and is used whenever that is unset.

Not on the server:
  The encryption key  It stays in ${keyPlace()}. Give other machines the same key.
  Raw files           They stay in ${filesFolder()}.`)
}

function refuseServer(tool: string): void {
  if (!serverUrl()) return
  throw new InletError({
    code: 'usage',
    message: 'DATABASE_URL names a Postgres server, and this command is for the embedded database.',
    fix: `Use ${tool} for the server, or unset DATABASE_URL.`,
  })
}

/** Unlike death by a signal, an exit removes the unfinished copies. */
function exitOnSignal(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(130))
}
