import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest'
import { createTestDatabase } from '../../test/database'
import { addKey } from '../crypto/add-key'
import { decrypt, encrypt } from '../crypto/cipher'
import { keyFile, loadKey } from '../crypto/key'
import { reEncrypt } from '../jobs/re-encrypt'
import { closeStore, getDatabase, openStore } from '../store/client'
import { readSecrets, setSecret } from '../store/secrets'
import { createSource } from '../store/sources'
import { dataDir } from '../system/data-dir'
import { prepareBookkeeping } from '../warehouse/bookkeeping'
import { databaseCommons } from '../warehouse/commons'
import { rotateKey } from './rotate-key'

const [OLD, NEW] = ['o'.repeat(32), 'n'.repeat(32)]
let pool
let commons
let source
beforeAll(async () => {
  await openStore(await createTestDatabase())
  pool = (await getDatabase()).pool
  commons = databaseCommons(async () => pool)
  await prepareBookkeeping(pool)
  source = await createSource({ name: 'shop', yaml: '' })
})
afterAll(closeStore)
beforeEach(async () => {
  vi.stubEnv('DATABASE_URL', (await getDatabase()).url)
  vi.spyOn(console, 'log').mockImplementation(() => {})
  rmSync(keyFile(), { force: true })
})
afterEach(() => vi.unstubAllEnvs())

const ALL = ['a secret', 'a token', 'a state']

async function storeAll() {
  await pool.query('DELETE FROM _inlet.tokens; DELETE FROM _inlet.syncs')
  await setSecret(source.id, 'token', { value: ALL[0], destinations: [] })
  await commons.withToken('login', (_, save) => save(ALL[1]))
  const { rows } = await pool.query("INSERT INTO _inlet.syncs (source, sync) VALUES ('shop', 'a') RETURNING id::text")
  await pool.query('UPDATE _inlet.syncs SET state = $1', [encrypt(loadKey(), ALL[2], ['state', rows[0].id])])
}

async function readAll() {
  const [{ id, state }] = (await pool.query('SELECT id::text, state FROM _inlet.syncs')).rows
  const token = await commons.withToken('login', async (stored) => stored)
  return [(await readSecrets(source.id)).get('token')?.value, token, decrypt(loadKey(), state, ['state', id])]
}

const dropRetiredKeys = () => writeFileSync(keyFile(), readFileSync(keyFile(), 'utf8').split('\n')[0])

test('with a key file, everything comes under a new key, which alone is then enough', async () => {
  await storeAll()
  const before = loadKey().id
  await rotateKey()
  dropRetiredKeys()
  expect(loadKey().id).not.toBe(before)
  expect(await readAll()).toEqual(ALL)
})

test.each([0, 1, 2])(
  'a rotation that dies after %i writes loses nothing, and the next completes it',
  async (writes) => {
    await storeAll()
    await addKey()
    let left = writes
    const dying = {
      query: (sql, values) =>
        sql.startsWith('UPDATE') && left-- === 0 ? Promise.reject(new Error('died')) : pool.query(sql, values),
    }
    await expect(reEncrypt(dying, loadKey())).rejects.toThrow('died')
    expect(await readAll()).toEqual(ALL)
    await rotateKey()
    dropRetiredKeys()
    expect(await readAll()).toEqual(ALL)
  },
)

test('a token renewed during a rotation, by a process that still has the old key, is kept', async () => {
  await storeAll()
  await commons.withToken('login', async (_, save) => {
    await addKey()
    let renewed = false
    const overtaken = {
      async query(sql, values) {
        if (sql.startsWith('UPDATE _inlet.tokens') && !renewed) renewed = await save('renewed').then(() => true)
        return pool.query(sql, values)
      },
    }
    await reEncrypt(overtaken, loadKey())
  })
  dropRetiredKeys()
  expect((await readAll())[1]).toBe('renewed')
})

test('a key loaded before a rotation reads what is written after it, and two rotations keep both keys', async () => {
  const stale = loadKey()
  await Promise.all([addKey(), addKey()])
  expect(decrypt(stale, encrypt(loadKey(), 'text', []), [])).toBe('text')
  expect(stale.ring()).toHaveLength(3)
})

test('with the variable, it needs both keys, and waits for an app that has only the old one', async () => {
  vi.stubEnv('INLET_ENCRYPTION_KEY', OLD)
  await storeAll()
  await expect(rotateKey()).rejects.toMatchObject({ fix: expect.stringContaining('INLET_OLD_ENCRYPTION_KEY') })

  const holders = join(dataDir(), 'key-holders', hostname())
  mkdirSync(holders, { recursive: true })
  writeFileSync(join(holders, String(process.ppid)), loadKey().id)
  vi.stubEnv('INLET_ENCRYPTION_KEY', NEW)
  vi.stubEnv('INLET_OLD_ENCRYPTION_KEY', OLD)
  await expect(rotateKey()).rejects.toThrow(`process ${process.ppid}`)

  writeFileSync(join(holders, String(process.ppid)), loadKey().id)
  await rotateKey()
  vi.stubEnv('INLET_OLD_ENCRYPTION_KEY', '')
  expect(await readAll()).toEqual(ALL)
})

test('values under an unknown key are named and left alone', async () => {
  vi.stubEnv('INLET_ENCRYPTION_KEY', OLD)
  await storeAll()
  vi.stubEnv('INLET_ENCRYPTION_KEY', '')
  await expect(rotateKey()).rejects.toThrow('_inlet.tokens login')
  vi.stubEnv('INLET_ENCRYPTION_KEY', OLD)
  expect(await readAll()).toEqual(ALL)
})
