// Stores a database of this version, for every later one to open: `npm run fixture`, once for each release.
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { brotliCompressSync, constants, gunzipSync } from 'node:zlib'
import { backUp } from '../../lib/backup/back-up'
import { removingAfter } from '../../lib/backup/data-folder'
import { closeStore, getDatabase } from '../../lib/store/client'
import { packagePath } from '../../lib/system/package-root'
import { version } from '../../package.json'
import { fillInstallation, KEY } from './installation'

const folder = mkdtempSync(join(tmpdir(), 'inlet-fixture-'))
Object.assign(process.env, { INLET_DATA_DIR: folder, INLET_ENCRYPTION_KEY: KEY, DATABASE_URL: '' })

await removingAfter(folder, async () => {
  await fillInstallation()
  // A new log segment is nearly all zeros.
  await (await getDatabase()).pool.query('SELECT pg_switch_wal()')
  await closeStore()
  const backup = join(folder, 'backup.tar.gz')
  await backUp(folder, backup)
  // Brotli's window spans Postgres's three copies of its catalog, which gzip's does not.
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 9 }
  const packed = brotliCompressSync(gunzipSync(readFileSync(backup)), { params })
  writeFileSync(packagePath('test', 'releases', `${version}.tar.br`), packed, { flag: 'wx' })
})
