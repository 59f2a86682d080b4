import { once } from 'node:events'
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createDataFolder } from '../../test/database'
import { openEmbedded } from '../database/embedded'
import { readAccess, writeAccess } from './access'
import { openCluster } from './pglite'

let folder
beforeEach(() => {
  folder = createDataFolder()
})
afterEach(() => fs.rmSync(folder, { recursive: true }))

test('simultaneous openers share one process, which lasts until the last has gone', async () => {
  const [first, second] = await Promise.all([openEmbedded(folder), openEmbedded(folder)])
  expect(second.url).toBe(first.url)
  expect(fs.statSync(join(folder, 'database.json')).mode & 0o777).toBe(0o600)
  const client = await second.pool.connect()
  await client.query('BEGIN; CREATE TABLE kept ()')
  await first.close()
  await client.query('COMMIT')
  client.release()
  await second.close()
  expect(fs.existsSync(join(folder, 'postgres.lock'))).toBe(false)

  const later = await openEmbedded(folder)
  expect(later.url).toBe(first.url)
  expect((await later.pool.query('TABLE kept')).rows).toEqual([])
  await later.close()
})

test('after kill -9 during writes it comes back at the same URL, with every commit and no partial one', async () => {
  const database = await openEmbedded(folder)
  const { url, pool } = database
  await pool.query('CREATE TABLE t (batch int)')
  let committed = 0
  async function writeUntilKilled() {
    for (;;) {
      await pool.query('INSERT INTO t SELECT $1 FROM generate_series(1, 500)', [committed])
      if (++committed === 20) setTimeout(() => process.kill(readAccess(folder).pid, 'SIGKILL'), 5)
    }
  }
  await expect(writeUntilKilled()).rejects.toThrow()
  const batches = () => pool.query('SELECT count(*)::int FROM t GROUP BY batch')
  // The first try may still reach the dying process.
  const { rows } = await batches().catch(batches)
  expect([committed, committed + 1]).toContain(rows.length)
  expect(new Set(rows.map(({ count }) => count))).toEqual(new Set([500]))
  expect(database.url).toBe(url)
  await database.close()
})

test('a program that took over the port never sees the password, and the database moves', async () => {
  let heard = ''
  const squatter = createServer((socket) =>
    socket.on('data', (bytes) => {
      heard += bytes
      socket.end('x'.repeat(32))
    }),
  )
  await once(squatter.listen(0, '127.0.0.1'), 'listening')
  const { port } = squatter.address()
  writeAccess(folder, { port, password: 'sesame', pid: process.pid })
  const database = await openEmbedded(folder)
  expect((await database.pool.query('SELECT 1')).rowCount).toBe(1)
  expect(readAccess(folder).port).not.toBe(port)
  expect([heard.length > 0, heard.includes('sesame')]).toEqual([true, false])
  await database.close()
  squatter.close()
})

test('a damaged database is reported and left alone', async () => {
  fs.writeFileSync(join(folder, 'postgres', 'global', 'pg_control'), 'damaged')
  await expect(openEmbedded(folder)).rejects.toMatchObject({
    code: 'database',
    message: expect.stringContaining('did not start'),
  })
  expect(fs.readFileSync(join(folder, 'postgres', 'global', 'pg_control'), 'utf8')).toBe('damaged')
})

test('every commit reaches fsync', async () => {
  const cluster = await openCluster(join(folder, 'postgres'))
  await cluster.exec('CREATE TABLE t (n int)')
  const fsync = vi.spyOn(fs, 'fsyncSync')
  syncBuiltinESMExports()
  for (let n = 1; n <= 20; n++) {
    fsync.mockClear()
    await cluster.exec(`INSERT INTO t VALUES (${n})`)
    expect(fsync).toHaveBeenCalled()
  }
  fsync.mockRestore()
  await cluster.close()
})
