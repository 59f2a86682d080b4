// Writes the migration that takes the existing ones to prisma/schema.prisma. It runs under tsx.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { openEmbedded } from '../lib/database/embedded'
import { migrate } from '../lib/store/migrate'
import { packagePath } from '../lib/system/package-root'
import { schemaDiff } from './schema-diff.js'

const name = process.argv[2] ?? ''
if (!/^[a-z0-9_-]+$/.test(name)) {
  console.error('Name the migration in lower case: npm run migration -- add_schedules')
  process.exit(2)
}

const scratch = mkdtempSync(join(tmpdir(), 'inlet-migration-'))
const database = await openEmbedded(scratch)
try {
  await migrate(database.pool)
  const sql = await schemaDiff(database.url, readFileSync(packagePath('prisma', 'schema.prisma'), 'utf8'))
  if (sql) {
    const time = new Date().toISOString().replace(/\D/g, '').slice(0, 14)
    const folder = packagePath('prisma', 'migrations', `${time}_${name}`)
    mkdirSync(folder)
    writeFileSync(join(folder, 'migration.sql'), `${sql.trim()}\n`)
    console.log(`Wrote ${join(folder, 'migration.sql')}`)
  } else {
    console.log('The migrations already match prisma/schema.prisma.')
  }
} finally {
  await database.close()
  rmSync(scratch, { recursive: true })
}
