import { type Seen, serve } from './api'
import { runInMemory, sourceOf } from './engine'

/** Runs calls against an API with no database. By default the API answers with the query that it was sent. */
export async function run(
  calls: object | object[],
  handler: (request: Seen) => unknown = ({ query }) => query,
  settings = {},
  inputs = {},
) {
  const api = await serve(handler)
  const result = await runInMemory(sourceOf(api.url, calls, { retries: 0, ...settings }), inputs)
  return { ...result, api, urls: api.requests.map(({ url }) => decodeURIComponent(url)) }
}

/** The values that a template takes over a call's repetitions, in order. */
export async function valuesOf(
  template: string,
  call: object,
  before: object[] = [],
  handler?: (request: Seen) => unknown,
) {
  const echo = { path: '/echo', table: { name: 'seen', columns: { value: { value: template } } }, ...call }
  return (await run([...before, echo], handler)).tables.seen?.map(({ value }) => value)
}
