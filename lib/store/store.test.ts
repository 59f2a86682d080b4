import { spawnSync } from 'node:child_process'
import { hostname } from 'node:os'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { createTestDatabase } from '../../test/database'
import { closeStore, getDatabase, getPrisma, openStore } from './client'
import { createRun, failAbandonedRuns, finishRun, getRun, latestRuns, listRuns, updateRun } from './runs'
import { deleteSecret, listSecretNames, readSecrets, setSecret } from './secrets'
import { createSource, deleteSource, getSource, getSourceVersion, listSources, saveSource } from './sources'

let source
beforeAll(async () => openStore(await createTestDatabase()))
afterAll(closeStore)
beforeEach(async () => {
  await (await getPrisma()).source.deleteMany()
  source = await createSource({ name: 'shop', yaml: '# first\r\n' })
})

const startRun = (sync = 'orders') => createRun({ sourceId: source.id, version: 1, sync })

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

test('a run keeps its ending, whatever arrives late and whatever the API said', async () => {
  const { id } = await startRun()
  const progress = { phase: 'fetching', rows: 5, requests: 1, bytes: 90 }
  const problem = { code: 'status', message: 'The API said \0 and \ud800.' }
  await updateRun(id, { progress })
  await finishRun(id, { status: 'failed', problem })
  await updateRun(id, { progress: { ...progress, rows: 6 } })
  expect(await getRun(id)).toMatchObject({ status: 'failed', progress, problem, finishedAt: expect.any(Date) })
})

test('the latest run of each sync', async () => {
  const [first, customers, second] = [await startRun(), await startRun('customers'), await startRun()]
  expect(await latestRuns(source.id)).toEqual([second, customers])
  expect(await latestRuns()).toEqual([second, customers])
  expect(await latestRuns('another source')).toEqual([])
  expect(await listRuns({ sourceId: source.id, sync: 'orders' })).toEqual([second, first])
})

test('runs of dead processes are failed, and those of live ones are not', async () => {
  const prisma = await getPrisma()
  const owners = {
    dead: { owner: `${hostname()}:${spawnSync(process.execPath, ['-v']).pid}` },
    alive: { owner: `${hostname()}:${process.ppid}` },
    remote: { owner: 'elsewhere:1' },
    silent: { owner: 'elsewhere:2', updatedAt: new Date(0) },
  }
  for (const [sync, data] of Object.entries(owners))
    await prisma.run.update({ where: { id: (await startRun(sync)).id }, data })
  expect(await failAbandonedRuns()).toBe(2)
  const statuses = Object.fromEntries((await listRuns()).map(({ sync, status }) => [sync, status]))
  expect(statuses).toEqual({ dead: 'failed', alive: 'running', remote: 'running', silent: 'failed' })
})
