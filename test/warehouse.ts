import { afterAll, beforeAll } from 'vitest'
import type { Database } from '../lib/database/pool'
import { runQuery } from '../lib/warehouse/query'
import { runSync } from '../lib/warehouse/run-sync'
import { answer, serve } from './api'
import { createTestDatabase } from './database'
import { sourceOf } from './engine'

/** One database for a test file, in which each test loads a source of its own. */
export function useWarehouse() {
  let database: Database
  let sources = 0
  beforeAll(async () => {
    database = await createTestDatabase()
  })
  afterAll(() => database.close())

  async function newSource(table: object = {}) {
    const { pool } = database
    const name = `shop${++sources}`
    let pages: unknown[] = []
    const api = await serve(({ query }) => {
      const index = Number(query.page ?? 0)
      const next = index + 1 < pages.length ? index + 1 : null
      const page = pages[index]
      if (typeof page === 'function') return page()
      return answer(200, `{"next":${next},"data":${typeof page === 'string' ? page : JSON.stringify(page)}}`)
    })
    const call = { records: '/data', paginate: { type: 'cursor', from: '/next', param: 'page' } }
    const named = (sql: string) => sql.replaceAll('shop.', `${name}.`)
    const source = {
      name,
      api,
      pool,
      tables: [{ name: 'items', ...table }] as object[],
      full: false,
      signal: undefined as AbortSignal | undefined,
      /** Each page is a list of records, its JSON text, or a function that gives the whole answer. */
      run(...given: unknown[]) {
        pages = given
        const calls = source.tables.map((table) => ({ ...call, table }))
        const { full, signal } = source
        return runSync(pool, sourceOf(api.url, calls, { name, retries: 0 }), 'main', { secrets: {}, full, signal })
      },
      /** In SQL, `shop.` stands for this source's schema. */
      sql: (sql: string) => pool.query(named(sql)),
      async rows(sql = 'SELECT * FROM shop.items ORDER BY 1') {
        return (await runQuery(pool, named(sql))).rows.map((row) => row.map((cell) => cell ?? 'NULL').join('|'))
      },
      typeOf: async (column: string) => (await source.rows(`SELECT pg_typeof(${column}) FROM shop.items LIMIT 1`))[0],
    }
    return source
  }
  return newSource
}
