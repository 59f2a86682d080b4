import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { schemaDiff } from '../../scripts/schema-diff'
import { createTestDatabase } from '../../test/database'
import { dataDir } from '../system/data-dir'
import { packagePath } from '../system/package-root'
import { migrate } from './migrate'

const schema = readFileSync(packagePath('prisma', 'schema.prisma'), 'utf8')
let database
let applied
beforeAll(async () => {
  database = await createTestDatabase()
  applied = await Promise.all([migrate(database.pool), migrate(database.pool), migrate(database.pool)])
})
afterAll(() => database.close())

test('simultaneous starts apply the migrations once, and leave the public schema empty', async () => {
  expect(applied.filter((names) => names.length > 0)).toHaveLength(1)
  expect((await database.pool.query("SELECT FROM pg_tables WHERE schemaname = 'public'")).rowCount).toBe(0)
})

test('the migrations match schema.prisma', async () => {
  expect(await schemaDiff(database.url, schema)).toBe('')
})

test.each([
  ['a column', 'model Source {', 'model Source {\n  note String?', /ADD COLUMN\s+"note"/],
  ['an enum value', '  cancelled\n', '  cancelled\n  paused\n', /ADD VALUE 'paused'/],
  ['an index', '  @@index([finishedAt])\n', '', /DROP INDEX/],
])('a difference of %s is noticed', async (_, before, after, expected) => {
  expect(await schemaDiff(database.url, schema.replace(before, after))).toMatch(expected)
})

test('a failed, edited or unknown migration stops the start', async () => {
  const folder = join(dataDir(), 'migrations')
  cpSync(packagePath('prisma', 'migrations'), folder, { recursive: true })
  mkdirSync(join(folder, '9_extra'))
  const write = (sql) => writeFileSync(join(folder, '9_extra', 'migration.sql'), sql)

  write('CREATE TABLE extra ();\nSELECT 1 / 0;')
  await expect(migrate(database.pool, folder)).rejects.toThrow('division by zero')
  write('CREATE TABLE extra ();\n')
  expect(await migrate(database.pool, folder)).toEqual(['9_extra'])
  write('CREATE TABLE extra ();\r\n')
  expect(await migrate(database.pool, folder)).toEqual([])
  write('CREATE TABLE other ();')
  await expect(migrate(database.pool, folder)).rejects.toThrow('was edited')
  rmSync(join(folder, '9_extra'), { recursive: true })
  await expect(migrate(database.pool, folder)).rejects.toThrow('newer Inlet')
})
