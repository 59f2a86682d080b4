// From the embedded database to a real server: `scripts/with-postgres npm test`.
import { readdirSync, rmSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { createDataFolder, createTestDatabase } from '../../test/database'
import { inlet } from '../../test/inlet'
import { select } from '../../test/jobs'
import { expectWholeInstallation } from '../../test/releases/expect-whole'
import { fillInstallation } from '../../test/releases/installation'
import { openEmbedded } from '../database/embedded'
import { openServer } from '../database/server'
import { closeStore, openStore } from '../store/client'

const BY_HAND = `
  CREATE TYPE mood AS ENUM ('calm');
  CREATE TABLE public."Odd ""name""" (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, twice integer GENERATED ALWAYS AS (id * 2) STORED,
    mood mood, ratio float8, span interval, bytes bytea, at timestamptz, list text[], document json);
  INSERT INTO public."Odd ""name""" (mood, ratio, span, bytes, at, list, document)
    SELECT 'calm', 1.0 / n, '-1 day 2 hours', '\\x00ff', '2024-03-10 07:30:00.123456Z', '{a,NULL,""}', '{"a": "\\u0000"}'
    FROM generate_series(1, 20000) n;
  CREATE TABLE shop.no_columns (); INSERT INTO shop.no_columns DEFAULT VALUES;
  CREATE MATERIALIZED VIEW shop.totals AS SELECT total FROM shop.orders;
  CREATE TABLE shop.dropped ();
  INSERT INTO _inlet.tables VALUES ('shop', 'dropped', 'old', 'shop.dropped', '[]', '{}', now());
  INSERT INTO _inlet.mirrors VALUES ('shop.dropped', '{}'), ('shop.orders', '{}');
  DROP TABLE shop.dropped`
const DIGEST = `SELECT md5(string_agg(t::text, '' ORDER BY id)) FROM public."Odd ""name""" t`
const RELATIONS = "SELECT oid FROM pg_class WHERE relnamespace::regnamespace::text !~ '^(pg_|information)'"

describe.skipIf(!process.env.TEST_DATABASE_URL)('inlet move', { timeout: 240_000 }, () => {
  let origin
  let digest
  beforeAll(async () => {
    origin = createDataFolder()
    vi.stubEnv('INLET_DATA_DIR', origin)
    await fillInstallation()
    await select(BY_HAND)
    digest = await select(DIGEST)
    await closeStore()
  }, 240_000)
  afterAll(() => rmSync(origin, { recursive: true, force: true }))

  async function newServer() {
    const server = await createTestDatabase()
    onTestFinished(server.close)
    return { ...server, move: () => inlet(['move'], { DATABASE_URL: server.url }) }
  }

  test('brings everything, and syncs go on from their positions', async () => {
    const server = await newServer()
    expect(await server.move()).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(/4 tables with 20,007 rows.*encryption\.key.*Raw files/s),
    })
    await openStore(await openServer(server.url))
    onTestFinished(closeStore)
    expect(await select(DIGEST)).toEqual(digest)
    expect(await select('INSERT INTO "Odd ""name""" DEFAULT VALUES RETURNING twice')).toEqual([{ twice: 40_002 }])
    expect(await select('TABLE shop.totals')).toHaveLength(3)
    expect(await select('SELECT relation::text FROM _inlet.mirrors')).toEqual([{ relation: 'shop.orders' }])
    const relations = await select('SELECT relation::text FROM _inlet.tables ORDER BY name')
    expect(relations.map(({ relation }) => relation)).toEqual(['-', 'shop.events', 'shop.orders'])
    await expectWholeInstallation()

    const again = await server.move()
    expect(again).toMatchObject({ status: 2, stderr: expect.stringContaining('already has these schemas: _inlet') })
    expect(await select('TABLE shop.orders')).toHaveLength(5)
  })

  test('leaves nothing on the server when its last step fails', async () => {
    const { pool, move } = await newServer()
    await pool.query('CREATE TABLE "Odd ""name""_pkey" ()')
    expect(await move()).toMatchObject({ status: 1, stderr: expect.stringContaining('_pkey" already exists') })
    expect((await pool.query(RELATIONS)).rows).toHaveLength(1)
    expect(readdirSync(origin).filter((name) => /^scratch|\.lock$/.test(name))).toEqual([])
  })

  test('refuses while the embedded database is in use, and without a server', async () => {
    const { move } = await newServer()
    const embedded = await openEmbedded(origin)
    onTestFinished(embedded.close)
    expect(await move()).toMatchObject({ status: 1, stderr: expect.stringContaining('is in use') })
    expect(await inlet(['move'])).toMatchObject({ status: 2, stderr: expect.stringContaining('DATABASE_URL') })
    expect((await embedded.pool.query('TABLE shop.orders')).rows).toHaveLength(3)
  })
})
