import type { Inputs } from '../lib/engine/context'
import { formatProblem, toProblem } from '../lib/model/errors'
import { runInMemory, sourceOf } from './engine'

export const ITEMS = { path: '/items', table: 'items' }

/** Runs one call that loads the table `items`. `call` adds to its keys. */
export async function load(url: string, settings = {}, call = {}, inputs: Partial<Inputs> = {}) {
  const { tables, ...outcome } = await runInMemory(sourceOf(url, { ...ITEMS, ...call }, settings), inputs)
  return { ids: tables.items?.map(({ id }) => Number(id)), ...outcome }
}

/** What the user is told of a failure: its place, cause and fix. */
export function failureOf(work: Promise<unknown>): Promise<string> {
  return work.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => formatProblem(toProblem(error)),
  )
}
