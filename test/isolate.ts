// No test may reach the database, the data folder or the key of the person who runs it.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'

const folder = mkdtempSync(join(tmpdir(), 'inlet-test-'))
process.env.INLET_DATA_DIR = folder
delete process.env.DATABASE_URL
delete process.env.INLET_ENCRYPTION_KEY
for (const name of Object.keys(process.env)) if (/^(https?|all|no)_proxy$/i.test(name)) delete process.env[name]

afterAll(() => rmSync(folder, { recursive: true, force: true }))
