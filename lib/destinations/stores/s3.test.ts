import { randomBytes } from 'node:crypto'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { answer, serve } from '../../../test/api'
import { memoryCommons } from '../../../test/commons'
import { createTestDatabase } from '../../../test/database'
import { duck, hive, newBucket, newFolder, newSource } from '../../../test/destinations'
import { failureOf } from '../../../test/load'
import { testDestination } from '../test-destination'

let database
beforeAll(async () => {
  database = await createTestDatabase()
})
afterAll(() => database.close())

const table = { name: 'items', key: 'id', write: 'merge', partition: { area: '{{ record.region }}' } }
const toS3 = (s3) => ({ destination: { type: 'parquet', s3 } })
const check = (source) => testDestination(source.file(), { secrets: {}, commons: memoryCommons() })

async function read(bucket, cells) {
  const folder = newFolder()
  for (const key of await bucket.keys()) {
    mkdirSync(dirname(join(folder, key)), { recursive: true })
    writeFileSync(join(folder, key), await bucket.get(key))
  }
  return duck(`SELECT ${cells} FROM ${hive(folder)} ORDER BY ALL`)
}

describe.skipIf(!process.env.TEST_S3_URL)('on an S3 server', () => {
  test('partitions are written, replaced and removed, whatever their values', async () => {
    const bucket = await newBucket()
    const source = await newSource(database.pool, toS3({ ...bucket.config, prefix: '/my lake/' }), { table })
    const regions = ['eu', 'a/b', '50% (off)!', 'é+東', 'us']
    await source.run(regions.map((region, id) => ({ id, region })))
    expect((await bucket.keys())[1]).toMatch(new RegExp(`^my lake/${source.name}/items/area=a%2Fb/inlet-.*\\.parquet$`))
    await source.run([{ id: 0, region: 'us' }])
    expect(await read(bucket, 'id, area')).toEqual(['0|us', '1|a/b', '2|50% (off)!', '3|é+東', '4|us'])
    source.call = { table: { ...table, partition: undefined } }
    await source.run([])
    expect(await bucket.keys()).toHaveLength(1)
    expect(await read(bucket, 'count(*)')).toEqual(['5'])
  })

  test('a large file goes up in parts', async () => {
    const bucket = await newBucket()
    const source = await newSource(database.pool, toS3(bucket.config))
    await source.run(Array.from({ length: 200 }, (_, id) => ({ id, noise: randomBytes(75_000).toString('base64') })))
    expect((await bucket.get((await bucket.keys())[0])).length).toBeGreaterThan(16 * 2 ** 20)
    const { rows } = await database.pool.query(
      `SELECT md5(string_agg(noise, '' ORDER BY id)) FROM ${source.name}.items`,
    )
    expect(await read(bucket, "md5(string_agg(noise, '' ORDER BY id))")).toEqual([rows[0].md5])
  })

  test('what a refused run could not write, the next one writes', async () => {
    const bucket = await newBucket()
    const source = await newSource(database.pool, toS3(bucket.config), { table })
    await source.run([{ id: 1, region: 'eu' }])
    source.settings = toS3({ ...bucket.config, secretAccessKey: 'not-the-secret' })
    expect(await failureOf(source.run([{ id: 1, region: 'us' }]))).toMatch(/tables were loaded.*SignatureDoesNotMatch/)
    expect(await read(bucket, 'id, area')).toEqual(['1|eu'])
    source.settings = toS3(bucket.config)
    await source.run([])
    expect(await read(bucket, 'id, area')).toEqual(['1|us'])
  })

  test('raw files are copied once, and overwrite nothing', async () => {
    const bucket = await newBucket()
    const source = await newSource(database.pool, { fileStorage: bucket.config }, { file: 'in/a.json' })
    const folder = `${source.name}/_files/in`
    await bucket.put(`${folder}/a-2.json`, 'theirs')
    await source.run('[1]')
    expect((await source.run('[2]')).deliveries).toMatchObject([{ what: 'raw', written: 1 }])
    // As after a crash between the copy and its record.
    await database.pool.query('UPDATE _inlet.files SET copied_to = NULL')
    await source.run('[3]')
    rmSync(join(process.env.INLET_DATA_DIR, 'files', source.name), { recursive: true })
    await source.run('[4]')
    const contents = await Promise.all((await bucket.keys()).map(async (key) => String(await bucket.get(key))))
    expect(contents.sort()).toEqual(['[1]', '[2]', '[3]', '[4]', 'theirs'])
    expect(String(await bucket.get(`${folder}/a.json`))).toBe('[1]')
  })

  test('the test of a destination leaves nothing, and names a missing bucket', async () => {
    const bucket = await newBucket()
    const source = await newSource(database.pool, toS3(bucket.config))
    expect(await check(source)).toMatchObject({ ok: true, stages: [{ name: 'parquet', ok: true }] })
    expect(await bucket.keys()).toEqual([])
    source.settings = toS3({ ...bucket.config, bucket: 'missing' })
    expect((await check(source)).problem.fix).toContain('Create the bucket')
  })
})

const login = { bucket: 'lake', accessKeyId: 'id', secretAccessKey: 'very-secret-key' }

test('a passing fault is tried again, and an answer never shows the secret', async () => {
  const error = (code) => `<Error><Code>${code}</Code><Message>very-secret-key</Message></Error>`
  const service = await serve(({ number }) =>
    number === 1 ? answer(503, error('SlowDown')) : answer(403, error('AccessDenied')),
  )
  const { problem } = await check(await newSource(database.pool, toS3({ ...login, endpoint: service.url })))
  expect(service.requests).toHaveLength(2)
  expect(problem.message).toContain('403 AccessDenied ••••••')
})

test('a server that answers 200 to anything is not taken for a bucket', async () => {
  const service = await serve(() => answer(200, '<html>Welcome</html>'))
  const { problem } = await check(await newSource(database.pool, toS3({ ...login, endpoint: service.url })))
  expect(problem.message).toContain('is not that of an S3 service')
})

test.each([
  [{ bucket: 's3://lake' }, '"bucket" is not valid'],
  [{ region: 'eu/west' }, '"region" is not valid'],
  [{ prefix: 'a/../b' }, '"prefix" cannot hold'],
  [{ pathStyle: false }, 'An IP address needs pathStyle'],
])('%j is refused before any request', async (change, words) => {
  const service = await serve(() => '')
  const source = await newSource(database.pool, toS3({ ...login, endpoint: service.url, ...change }))
  expect(await failureOf(source.run([]))).toContain(words)
  expect([...service.requests, ...source.api.requests]).toEqual([])
})
