import { allCalls } from './all-calls'
import { type ConnectionName, connectionsOf, sessionVariablesOf, withLogins } from './connections'
import type { Report } from './errors'
import { suggest } from './nearest'
import { connectionKeys } from './schema/connection'
import { type Source, source as sourceSchema } from './schema/source'
import { type Use, usesIn } from './uses'

const ROOTS = ['secrets', 'params', 'vars', 'page', 'run', 'response']

/** The part of a source that a piece of work needs: a sync, or one connection alone. */
export type Part = { sync: string } | { connection: ConnectionName }

export function usesOf(source: Source, part?: Part): Use[] {
  const uses = usesIn(sourceSchema, source)
  if (!part) return uses
  const sync = 'sync' in part ? part.sync : undefined
  const named =
    'sync' in part
      ? allCalls(source.syncs[part.sync]?.calls ?? []).map(({ call }) => call.connection)
      : [part.connection]
  const connections = withLogins(source, named)
  return uses.filter(({ path: [first, name, key] }) => {
    if (first === 'syncs') return name === sync
    const [connection, setting] = first === 'connections' ? [String(name), key] : [undefined, first]
    return (
      connections.has(connection) && String(setting) in connectionKeys && (setting !== 'test' || sync === undefined)
    )
  })
}

export function checkNames(source: Source, report: Report): void {
  const ofSessions = connectionsOf(source).flatMap(({ config }) => sessionVariablesOf(config))
  for (const { root, member, path } of usesOf(source)) {
    if (!ROOTS.includes(root)) report(path, `Unknown name "${root}".`, suggest(root, ROOTS))
    if (root !== 'vars' || member === undefined) continue
    const calls = path[0] === 'syncs' ? allCalls(source.syncs[String(path[1])]?.calls ?? []) : []
    const variables = [...ofSessions, ...calls.flatMap(({ call }) => Object.keys(call.extract ?? {}))]
    if (!variables.includes(member))
      report(path, `Nothing sets the variable vars.${member}.`, `${suggest(member, variables)} Set it with "extract".`)
  }
}
