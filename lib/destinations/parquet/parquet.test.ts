import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createTestDatabase } from '../../../test/database'
import { duck, hive, newFolder, newSource } from '../../../test/destinations'
import { failureOf } from '../../../test/load'
import { partitionFolderOf } from './hive'

let database
beforeAll(async () => {
  database = await createTestDatabase()
})
afterAll(() => database.close())

async function lake(table = {}) {
  const source = await newSource(
    database.pool,
    { destination: { type: 'parquet' } },
    { table: { name: 'items', ...table } },
  )
  const folder = join(process.env.INLET_DATA_DIR, 'exports', source.name, 'items')
  const files = () =>
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .sort()
  return Object.assign(source, {
    folder,
    files,
    partitions: () => readdirSync(folder).sort(),
    read: (cells = '*') => duck(`SELECT ${cells} FROM ${hive(folder)} ORDER BY ALL`),
  })
}

const byDate = { partition: { ds: '{{ run.date }}' } }
const byRegion = { key: 'id', write: 'merge', partition: { area: '{{ record.region }}' } }
const counts = ({ deliveries: [{ written, removed }] }) => [written, removed]

test('each date is a Hive folder, and a run writes only its own', async () => {
  const source = await lake(byDate)
  await source.run([{ id: 1 }], { date: '2024-01-30' })
  expect(counts(await source.run([{ id: 2 }], { date: '2024-01-31' }))).toEqual([1, 0])
  expect(counts(await source.run([{ id: 3 }], { date: '2024-01-31' }))).toEqual([1, 0])
  expect(source.partitions()).toEqual(['ds=2024-01-30', 'ds=2024-01-31'])
  expect(await source.read('id, ds, typeof(ds)')).toEqual(['1|2024-01-30|DATE', '3|2024-01-31|DATE'])
  const inside = `read_parquet('${join(source.folder, source.files()[0])}', hive_partitioning = false)`
  expect(await duck(`SELECT column_name FROM (DESCRIBE FROM ${inside})`)).toEqual(['id'])
})

test('emptied and expired partitions lose their folders', async () => {
  const source = await lake({ ...byDate, retention: '5d' })
  for (const date of ['2024-01-01', '2024-01-04', '2024-01-05']) await source.run([{ id: 1 }], { date })
  await source.run([], { date: '2024-01-04' })
  await source.run([{ id: 2 }], { date: '2024-01-08' })
  expect(source.partitions()).toEqual(['ds=2024-01-05', 'ds=2024-01-08'])
})

test('a merge rewrites the partitions that a row left and entered, and no other', async () => {
  const source = await lake(byRegion)
  const records = ['eu', 'us', 'asia'].map((region, id) => ({ id, region }))
  await source.run(records)
  expect(counts(await source.run(records))).toEqual([0, 0])
  expect(counts(await source.run([{ id: 0, region: 'us' }]))).toEqual([1, 1])
  expect(await source.read('id, area')).toEqual(['0|us', '1|us', '2|asia'])
})

test('a new column, more decimal places or a new partitioning rewrites every file', async () => {
  const source = await lake(byRegion)
  await source.run([
    { id: 1, region: 'eu', price: 1.5 },
    { id: 2, region: 'us', price: 2.5 },
  ])
  expect(counts(await source.run([{ id: 2, region: 'us', price: 2000.5 }]))).toEqual([1, 0])
  expect(counts(await source.run([{ id: 2, region: 'us', price: 2.125 }]))).toEqual([2, 0])
  expect(counts(await source.run([{ id: 2, region: 'us', price: 2.125, note: 'x' }]))).toEqual([2, 0])
  source.call.table.partition = undefined
  expect(counts(await source.run([]))).toEqual([1, 2])
  expect(await source.read('id, price, note, area')).toEqual(['1|1.500|NULL|eu', '2|2.125|x|us'])
})

test('odd partition values stay in their folder, and are read back as they were', async () => {
  const source = await lake(byRegion)
  const regions = [
    '../../up',
    'a=b/c',
    '50% off',
    'é 東京',
    'null',
    '__HIVE_DEFAULT_PARTITION__',
    'a+b',
    'x\ny',
    '[*?]',
    '',
  ]
  await source.run(regions.map((region, id) => ({ id, region })))
  expect(source.partitions()).toContain('area=a%3Db%2Fc')
  expect(source.partitions()).toContain('area=__HIVE_DEFAULT_PARTITION__')
  expect(await source.read('id, area')).toEqual(regions.map((region, id) => `${id}|${region || 'NULL'}`))
})

test('a folder name gives its value back', () => {
  const property = fc.property(fc.string({ unit: 'binary', minLength: 1 }), (value) => {
    const [, spelled] = /^c=([^/=]+)$/.exec(partitionFolderOf('c', value))
    expect(decodeURIComponent(spelled)).toBe(value)
  })
  fc.assert(property, { seed: 1 })
})

test('changes made by hand, and a table that was dropped, reach the files', async () => {
  const source = await lake(byRegion)
  await source.run([
    { id: 1, region: 'eu' },
    { id: 2, region: 'us' },
  ])
  await database.pool.query(`DELETE FROM ${source.name}.items WHERE id = 1`)
  await source.run([])
  expect(await source.read('id')).toEqual(['2'])
  for (const [id, sql] of [
    [3, 'TRUNCATE'],
    [4, 'DROP TABLE'],
  ]) {
    await database.pool.query(`${sql} ${source.name}.items`)
    await source.run([{ id, region: `r${id}` }])
    expect(await source.read('id')).toEqual([`${id}`])
  }
})

test('a failure to write says so, and the next run makes up for it', async () => {
  const source = await lake(byDate)
  await source.run([{ id: 1 }], { date: '2024-01-01' })
  const elsewhere = newFolder()
  symlinkSync(elsewhere, join(source.folder, 'ds=2024-01-02'))
  const failure = await failureOf(source.run([{ id: 2 }], { date: '2024-01-02' }))
  expect(failure).toMatch(/tables were loaded, but not all of their files.*a link.*\n.*next run writes/)
  expect(readdirSync(elsewhere)).toEqual([])
  rmSync(join(source.folder, 'ds=2024-01-02'))
  await source.run([{ id: 3 }], { date: '2024-01-03' })
  expect(await source.read('id')).toEqual(['1', '2', '3'])
})

test("someone else's files are left alone, and their Parquet is not mixed with the table's", async () => {
  const source = await lake()
  mkdirSync(source.folder, { recursive: true })
  for (const name of ['part-0.parquet', 'README']) writeFileSync(join(source.folder, name), 'theirs')
  expect(await failureOf(source.run([{ id: 1 }]))).toContain('items/part-0.parquet, which this sync did not write')
  expect(source.files()).toEqual(['README', 'part-0.parquet'])
  rmSync(join(source.folder, 'part-0.parquet'))
  await source.run([{ id: 1 }])
  await source.run([])
  expect(await source.read('count(id)')).toEqual(['0'])
  expect(readFileSync(join(source.folder, 'README'), 'utf8')).toBe('theirs')
})

test('only the command line may name a folder outside the export folder', async () => {
  const source = await lake()
  const outside = newFolder()
  for (const path of [outside, '../up', 'a/../../up']) {
    source.settings = { destination: { type: 'parquet', path } }
    expect(await failureOf(source.run([{ id: 1 }]))).toMatch(/^shop.yaml:\d+: The web app writes files only inside/)
  }
  expect(source.api.requests).toEqual([])
  source.settings = { destination: { type: 'parquet', path: 'lake' } }
  await source.run([{ id: 1 }], { baseFolder: outside })
  expect(await duck(`FROM ${hive(join(outside, 'lake'))}`)).toEqual(['1'])
  await source.run([{ id: 1 }])
  expect(existsSync(join(process.env.INLET_DATA_DIR, 'exports/lake', source.name, 'items'))).toBe(true)
})
