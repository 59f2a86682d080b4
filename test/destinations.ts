import { randomUUID } from 'node:crypto'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { DuckDBInstance } from '@duckdb/node-api'
import aws4 from 'aws4'
import type pg from 'pg'
import { runToDestination } from '../lib/destinations/run'
import { answer, serve } from './api'
import { sourceOf } from './engine'

export const newFolder = () => mkdtempSync(join(`${process.env.INLET_DATA_DIR}`, 'folder-'))

/** Each row as its cells' text, joined by |. */
export async function duck(sql: string): Promise<string[]> {
  const instance = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' })
  try {
    const rows = (await (await instance.connect()).runAndReadAll(sql)).getRows()
    return rows.map((row) => row.map((cell) => String(cell ?? 'NULL')).join('|'))
  } finally {
    instance.closeSync()
  }
}

export const hive = (folder: string) => `read_parquet('${folder}/**/*.parquet', hive_partitioning = true)`

let sources = 0

/** A source with one call, whose settings a test may change between runs. */
export async function newSource(pool: pg.Pool, settings: object, call: object = { table: 'items' }) {
  let body = ''
  const api = await serve(() => answer(200, body))
  const source = {
    name: `shop${++sources}`,
    api,
    settings,
    call,
    file: () => sourceOf(api.url, { path: '/items', ...source.call }, { name: source.name, ...source.settings }),
    /** The records, or their JSON text. */
    run(records: unknown, options = {}) {
      body = typeof records === 'string' ? records : JSON.stringify(records)
      return runToDestination(pool, source.file(), 'main', { secrets: {}, ...options })
    },
  }
  return source
}

/** A new bucket on the server at TEST_S3_URL, and a way to it that shares no code with Inlet's. */
export async function newBucket() {
  const { origin, host, username, password } = new URL(`${process.env.TEST_S3_URL}`)
  const login = { accessKeyId: decodeURIComponent(username), secretAccessKey: decodeURIComponent(password) }
  const bucket = randomUUID()
  async function send(method: string, rest: string, body?: string) {
    const path = `/${bucket}${rest}`
    const { headers } = aws4.sign({ service: 's3', region: 'us-east-1', host, method, path, body }, login)
    const response = await fetch(origin + path, { method, body, headers: headers as Record<string, string> })
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`)
    return Buffer.from(await response.arrayBuffer())
  }
  const pathOf = (key: string) => `/${key.split('/').map(encodeURIComponent).join('/')}`
  async function keys(after = ''): Promise<string[]> {
    const listing = await send('GET', after ? `?marker=${encodeURIComponent(after)}` : '')
    const page = [...listing.toString().matchAll(/<Key>(.*?)<\/Key>/g)].map(([, key]) => `${key}`)
    return page.length === 0 ? [] : [...page, ...(await keys(page.at(-1)))]
  }
  await send('PUT', '')
  return {
    config: { bucket, endpoint: origin, ...login },
    keys,
    get: (key: string) => send('GET', pathOf(key)),
    put: (key: string, text: string) => send('PUT', pathOf(key), text),
  }
}
