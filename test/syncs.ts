import type { RunOptions } from '../lib/warehouse/run-sync'
import { runSync } from '../lib/warehouse/run-sync'
import { type Seen, serve } from './api'
import { sourceOf } from './engine'
import { useWarehouse } from './warehouse'

export const day = (n: number) => `2024-01-${String(n).padStart(2, '0')}T00:00:00Z`
export const BY_CURSOR = { records: '/data', paginate: { type: 'cursor', from: '/next', param: 'page' } }

/** One page of a list that is paged by `BY_CURSOR`. */
export function pageOf(list: unknown[], { query }: Seen, size: number) {
  const page = Number(query.page ?? 0)
  return { data: list.slice(page * size, (page + 1) * size), next: (page + 1) * size < list.length ? page + 1 : null }
}

/** One database for a test file, in which each test runs calls of its own against an API of its own. */
export function useSyncs() {
  const newSource = useWarehouse()
  return async (calls: object | object[], handler: (request: Seen) => unknown, settings = {}) => {
    const { name, pool, rows, sql } = await newSource()
    const api = await serve(handler)
    const sync = {
      name,
      pool,
      api,
      rows,
      sql,
      calls,
      run(options: Partial<RunOptions> = {}) {
        api.requests.length = 0
        const file = sourceOf(api.url, sync.calls, { name, retries: 0, ...settings })
        return runSync(pool, file, 'main', { secrets: {}, ...options })
      },
      /** Runs, and gives one query parameter of each request that had it. */
      async sent(parameter = 'since', options: Partial<RunOptions> = {}) {
        await sync.run(options)
        return api.requests.flatMap(({ query }) => query[parameter] ?? [])
      },
      ids: async (table = 'items') => (await rows(`SELECT id FROM shop.${table} ORDER BY 1`)).join(),
    }
    return sync
  }
}
