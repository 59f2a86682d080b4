import { allCalls, variablesSetBy } from './all-calls'
import type { KeyPath } from './errors'
import type { Call } from './schema/call'
import type { ConnectionConfig } from './schema/connection'
import type { Source } from './schema/source'

/** A connection's name. The top level of a source, which has none, is the default connection. */
export type ConnectionName = string | undefined

export interface PlacedConnection {
  name: ConnectionName
  config: ConnectionConfig
  path: KeyPath
}

export function connectionsOf(source: Source): PlacedConnection[] {
  const named = Object.entries(source.connections).map(([name, config]) => ({
    name,
    config,
    path: ['connections', name],
  }))
  return [{ name: undefined, config: source, path: [] }, ...named]
}

export function findConnection(source: Source, name: ConnectionName): PlacedConnection | undefined {
  return connectionsOf(source).find((connection) => connection.name === name)
}

export function loginCallsOf({ auth }: ConnectionConfig): Call[] {
  return auth?.type === 'login' ? auth.calls : []
}

/** These connections, and those on which they sign in. */
export function withLogins(source: Source, names: Iterable<ConnectionName>): Set<ConnectionName> {
  const reached = new Set(names)
  for (const name of reached) {
    const found = findConnection(source, name)
    for (const { call } of allCalls(found ? loginCallsOf(found.config) : [])) reached.add(call.connection ?? name)
  }
  return reached
}

/** The variables that signing in sets. */
export function sessionVariablesOf(config: ConnectionConfig): string[] {
  if (config.auth?.type === 'oauth2') return Object.keys(config.auth.extract ?? {})
  return allCalls(loginCallsOf(config)).flatMap(({ call }) => variablesSetBy(call))
}
