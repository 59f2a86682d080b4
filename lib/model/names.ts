import type { Report } from './errors'
import { suggest } from './nearest'
import { type Source, source as sourceSchema } from './schema/source'
import { type Use, usesIn } from './uses'

const ROOTS = ['secrets', 'params', 'page', 'run', 'response']

/** The names that the connection and one sync read. With no sync, those of the connection alone. */
export function usesOf(source: Source, sync?: string): Use[] {
  return usesIn(sourceSchema, source).filter(({ path }) => path[0] !== 'syncs' || path[1] === sync)
}

export function checkNames(source: Source, report: Report): void {
  for (const { root, path } of usesIn(sourceSchema, source)) {
    if (!ROOTS.includes(root)) report(path, `Unknown name "${root}".`, suggest(root, ROOTS))
  }
}
