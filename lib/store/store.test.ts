import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { createTestDatabase } from '../../test/database'
import { closeStore, getDatabase, getPrisma, openStore } from './client'
import { addRuns, inTurn } from './queue'
import { listRuns } from './runs'
import { deleteSecret, listSecretNames, readSecrets, setSecret } from './secrets'
import { createSource, deleteSource, getSource, getSourceVersion, listSources, saveSource } from './sources'

let source
beforeAll(async () => openStore(await createTestDatabase()))
afterAll(closeStore)
beforeEach(async () => {
  await (await getPrisma()).source.deleteMany()
  source = await createSource({ name: 'shop', yaml: '# first\r\n' })
})

const startRun = () =>
  inTurn(source.id, (transaction) =>
    addRuns(transaction, { sourceId: source.id, sync: 'orders', environment: 'production' }, [
      { version: 1, trigger: 'manual' },
    ]),
  )

test('each save makes a version, and only one of two saves from the same version wins', async () => {
  const saves = await Promise.allSettled(['a', 'b'].map((yaml) => saveSource(source.id, { yaml, baseVersion: 1 })))
  const winner = saves.find(({ status }) => status === 'fulfilled').value
  expect(saves.find(({ status }) => status === 'rejected').reason).toMatchObject({ code: 'busy' })
  expect(await getSource(source.id)).toMatchObject({ version: 2, yaml: winner.yaml })
  expect(await getSourceVersion(source.id, 1)).toBe('# first\r\n')
  expect(await getSourceVersion(source.id, 2)).toBe(winner.yaml)
})

test('names are unique, on creation and on renaming', async () => {
  await expect(createSource({ name: 'shop', yaml: '' })).rejects.toThrow('already a source named "shop"')
  const other = await createSource({ name: 'crm', yaml: '' })
  await expect(saveSource(other.id, { name: 'shop', yaml: '', baseVersion: 1 })).rejects.toThrow('already a source')
  expect((await listSources()).map(({ name, version }) => `${name} ${version}`)).toEqual(['crm 1', 'shop 1'])
})

test('a deleted source takes its secrets and runs, and takes no more', async () => {
  await setSecret(source.id, 'token', { value: 'x', destinations: [] })
  await startRun()
  await deleteSource(source.id)
  expect([await listSecretNames(source.id), await listRuns()]).toEqual([[], []])
  await expect(saveSource(source.id, { yaml: '', baseVersion: 1 })).rejects.toThrow('no longer exists')
  await expect(setSecret(source.id, 'token', { value: 'x', destinations: [] })).rejects.toThrow('no longer exists')
  await expect(startRun()).rejects.toThrow('no longer exists')
})

test('secrets are stored encrypted, and only for their own source', async () => {
  await setSecret(source.id, 'token', { value: 'old', destinations: [] })
  await setSecret(source.id, 'token', { value: 'open sesame', destinations: [] })
  await setSecret(source.id, 'unused', { value: 'x', destinations: [] })
  await deleteSecret(source.id, 'unused')
  expect(await readSecrets(source.id)).toEqual(new Map([['token', { value: 'open sesame', destinations: [] }]]))
  const { pool } = await getDatabase()
  expect(JSON.stringify((await pool.query('TABLE _inlet_app.secrets')).rows)).not.toContain('sesame')

  const other = await createSource({ name: 'other', yaml: '' })
  await pool.query('UPDATE _inlet_app.secrets SET source_id = $1', [other.id])
  expect(await readSecrets(other.id)).toEqual(new Map([['token', null]]))
})
