import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { create, extract } from 'tar'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { createDataFolder } from '../../test/database'
import { emptyFolder, inlet } from '../../test/inlet'
import { select } from '../../test/jobs'
import { expectWholeInstallation } from '../../test/releases/expect-whole'
import { fillInstallation } from '../../test/releases/installation'
import { openEmbedded } from '../database/embedded'
import { closeStore } from '../store/client'
import { MANIFEST, writeManifest } from './manifest'

vi.setConfig({ testTimeout: 240_000 })

const origin = createDataFolder()
const backup = join(origin, 'backup.tar.gz')
let made
let writtenBefore

// The backup is made while this process uses the database, and writes two rows at a time.
beforeAll(async () => {
  vi.stubEnv('INLET_DATA_DIR', origin)
  await fillInstallation()
  await select('CREATE TABLE ledger (amount integer)')
  const write = () => select('INSERT INTO ledger VALUES (1); INSERT INTO ledger VALUES (-1)')
  await write()
  writtenBefore = (await select('TABLE ledger')).length
  void inlet(['backup', backup]).then((result) => {
    made = result
  })
  while (!made) await write()
  await closeStore()
}, 240_000)
afterAll(() => rmSync(origin, { recursive: true, force: true }))

function folderWithKey() {
  const folder = emptyFolder()
  copyFileSync(join(origin, 'encryption.key'), join(folder, 'encryption.key'))
  return folder
}

const restore = (folder, ...args) => inlet(['restore', ...args], { INLET_DATA_DIR: folder })

test('a backup of a busy database restores whole, and its syncs go on', async () => {
  expect(made).toMatchObject({ status: 0, stdout: expect.stringMatching(/Not in the backup.*encryption\.key.*Raw/s) })
  expect(statSync(backup).mode & 0o777).toBe(0o600)
  expect(readdirSync(origin).filter((name) => /^scratch|\.part$/.test(name))).toEqual([])

  const folder = folderWithKey()
  expect(await restore(folder, backup)).toMatchObject({ status: 0, stderr: '' })
  expect(readdirSync(folder)).toEqual(['encryption.key', 'postgres'])
  vi.stubEnv('INLET_DATA_DIR', folder)
  onTestFinished(closeStore)
  await expectWholeInstallation()
  const [{ rows, balance }] = await select('SELECT count(*)::int AS rows, sum(amount)::int AS balance FROM ledger')
  expect(rows).toBeGreaterThan(writtenBefore)
  expect(balance).toBe(0)
})

test('backup refuses an existing file, a missing folder, no database and a server', async () => {
  const before = readFileSync(backup)
  const refusal = async (file, variables) => {
    const { status, stderr } = await inlet(['backup', file], { INLET_DATA_DIR: origin, ...variables })
    expect(status).toBe(2)
    return stderr
  }
  expect(await refusal(backup)).toContain('already exists')
  expect(readFileSync(backup).equals(before)).toBe(true)
  expect(await refusal(join(origin, 'absent', 'new'))).toContain('There is no folder')
  expect(await refusal(`${backup}.2`, { INLET_DATA_DIR: emptyFolder() })).toContain('no embedded database')
  expect(await refusal(`${backup}.2`, { DATABASE_URL: 'a server' })).toContain('pg_dump')
})

test('restore refuses a database that is in use, and sets a stopped one aside only when asked', async () => {
  const database = await openEmbedded(origin)
  const busy = await restore(origin, backup, '--replace').finally(database.close)
  expect(busy).toMatchObject({ status: 1, stderr: expect.stringContaining('is in use') })

  const folder = folderWithKey()
  mkdirSync(join(folder, 'postgres'))
  writeFileSync(join(folder, 'postgres', 'mine'), '')
  expect(await restore(folder, backup)).toMatchObject({ status: 2, stderr: expect.stringContaining('--replace') })
  expect(readdirSync(join(folder, 'postgres'))).toEqual(['mine'])
  const { stdout } = await restore(folder, backup, '--replace')
  expect(readdirSync(/is now (\S+)\. /.exec(stdout)[1])).toEqual(['mine'])
  expect(existsSync(join(folder, 'postgres', 'PG_VERSION'))).toBe(true)
})

test('restore needs the key, unless it is told that the key is lost', async () => {
  const folder = emptyFolder()
  expect(await restore(folder, backup)).toMatchObject({ status: 2, stderr: expect.stringContaining('encryption key') })
  expect(readdirSync(folder)).toEqual([])
  const anyway = await restore(folder, backup, '--without-key')
  expect(anyway).toMatchObject({ status: 0, stderr: expect.stringContaining('enter each secret again') })
})

describe('restore leaves the database as it was, when the backup is', () => {
  const withBytes = (change) => (file) => writeFileSync(file, change(readFileSync(backup)))
  const repacked = (change) => async (file) => {
    const cwd = emptyFolder()
    await extract({ file: backup, cwd })
    await change(cwd)
    await create({ file, cwd }, readdirSync(cwd))
  }
  async function addMigration(folder) {
    const { pool, close } = await openEmbedded(folder)
    await pool.query("INSERT INTO _inlet_app._prisma_migrations (id, checksum, migration_name) VALUES ('', '', 'next')")
    await close()
    await writeManifest(folder, [])
  }

  test.each([
    ['empty', withBytes(() => ''), 'is damaged'],
    ['text', withBytes(() => 'CREATE TABLE orders ();\n'.repeat(99)), 'is damaged'],
    ['cut short', withBytes((bytes) => bytes.subarray(0, bytes.length / 2)), 'is damaged'],
    ['overwritten in part', withBytes((bytes) => bytes.fill(7, 1e6, 1e6 + 4)), 'is damaged'],
    ['short of a file', repacked((folder) => rmSync(join(folder, 'postgres', 'PG_VERSION'))), 'checksum'],
    ['of a newer version', repacked((folder) => writeFileSync(join(folder, MANIFEST), '{"inlet":"99.0.0"}')), '99.0.0'],
    ['of a newer schema', repacked(addMigration), 'newer Inlet'],
  ])('%s', async (_, write, message) => {
    const file = join(emptyFolder(), 'backup')
    await write(file)
    const folder = folderWithKey()
    mkdirSync(join(folder, 'postgres'))
    const { status, stderr } = await restore(folder, file, '--replace')
    expect(stderr).toContain(message)
    expect(status).not.toBe(0)
    expect(readdirSync(folder, { recursive: true })).toEqual(['encryption.key', 'postgres'])
  })
})
