// Each file here is a backup of a released version: Postgres's own files, as they lie in a user's data folder.
// None is ever made again. If one stops opening, so will users' databases.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { restore } from '../../lib/backup/restore'
import { closeStore } from '../../lib/store/client'
import { dataDir } from '../../lib/system/data-dir'
import { version } from '../../package.json'
import { expectWholeInstallation } from './expect-whole'
import { KEY } from './installation'

const stored = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.tar.br'))

afterEach(closeStore)

test('this version has a stored database: if not, run `npm run fixture`', () => {
  expect(stored).toContain(`${version}.tar.br`)
})

test.each(stored)('the database in %s opens whole, and its syncs go on', async (name) => {
  vi.stubEnv('INLET_ENCRYPTION_KEY', KEY)
  // Its runs grow older, and must not be pruned for that.
  vi.stubEnv('INLET_KEEP_RUNS_DAYS', '36500')
  vi.stubEnv('INLET_KEEP_LOGS_DAYS', '36500')
  await restore(dataDir(), join(import.meta.dirname, name), { replace: true })
  await expectWholeInstallation()
})
