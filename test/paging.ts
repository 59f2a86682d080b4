import { type Seen, serve } from './api'
import { runInMemory, sourceOf } from './engine'

/** Walks an API whose records are at /data, and gives what was loaded and what was asked for. */
export async function walk(
  paginate: object | undefined,
  handler: (request: Seen) => unknown,
  call = {},
  settings = {},
) {
  const api = await serve(handler)
  const calls = { path: '/items', records: '/data', table: 'items', paginate, ...call }
  const { tables, warnings } = await runInMemory(sourceOf(api.url, calls, { retries: 0, ...settings }))
  const rows = tables.items ?? []
  return { api, rows, ids: rows.map(({ id }) => Number(id)), warnings, urls: api.requests.map(({ url }) => url) }
}

export const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1)
