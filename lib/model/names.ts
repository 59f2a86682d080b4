import { allCalls, makesRequest, type PlacedCall, parentOf, variablesSetBy } from './all-calls'
import { type ConnectionName, connectionsOf, loginCallsOf, sessionVariablesOf, withLogins } from './connections'
import type { Report } from './errors'
import { suggest } from './nearest'
import { call as callSchema } from './schema/call'
import { connectionKeys } from './schema/connection'
import { destinationKeys } from './schema/destination'
import { type Source, source as sourceSchema } from './schema/source'
import { type Use, usesIn } from './uses'

const EVERYWHERE = ['secrets', 'params', 'vars', 'run']
const IN_CALLS = ['page', 'response', 'record']
const BEFORE_THE_RESPONSE = ['when', 'forEach', 'set', 'path', 'query', 'headers', 'json', 'form', 'body']
const HOW_TO_GET: Record<string, string> = {
  item: 'It is the element of a "forEach" on this call or one around it.',
  since: 'It is the saved position of a call with "incremental".',
  window: 'It is set by "window" under "incremental".',
  parent: 'It is the record of the call under whose "calls" this one stands.',
}

/** The part of a source that a piece of work needs: a sync, one connection alone, or where its output goes. */
export type Part = { sync: string } | { connection: ConnectionName } | typeof DESTINATION

export const DESTINATION = { destination: true } as const

const isOfDestination = ({ path }: Use) => String(path[0]) in destinationKeys

export function usesOf(source: Source, part?: Part): Use[] {
  const uses = usesIn(sourceSchema, source)
  if (!part) return uses
  if ('destination' in part) return uses.filter(isOfDestination)
  const sync = 'sync' in part ? part.sync : undefined
  const named =
    'sync' in part
      ? allCalls(source.syncs[part.sync]?.calls ?? []).map(({ call }) => call.connection)
      : [part.connection]
  const connections = withLogins(source, named)
  return uses.filter(({ path: [first, name, key] }) => {
    if (first === 'syncs') return name === sync && key !== 'notify'
    const [connection, setting] = first === 'connections' ? [String(name), key] : [undefined, first]
    return (
      connections.has(connection) && String(setting) in connectionKeys && (setting !== 'test' || sync === undefined)
    )
  })
}

/** The names that a call's templates and expressions may start with. */
export function rootsFor(placed: PlacedCall): string[] {
  const chain = [...placed.ancestors.map(({ call }) => call), placed.call]
  const item = chain.some((call) => call.forEach) ? ['item'] : []
  return [
    ...EVERYWHERE,
    ...IN_CALLS,
    ...item,
    ...(chain.some((call) => call.incremental) ? ['since'] : []),
    ...(chain.some((call) => call.incremental?.window) ? ['window'] : []),
    ...(parentOf(placed) ? ['parent'] : []),
    ...chain.flatMap((call) => call.as ?? []),
  ]
}

/** Whether one of a call's keys is worked out before there is a `response`, or a `record`, to read. */
export function isTooEarlyFor(root: string, key: string, { call }: PlacedCall): boolean {
  const isEarly = BEFORE_THE_RESPONSE.includes(key) || (key === 'while' && !makesRequest(call))
  return root === 'record' ? isEarly || key === 'extract' || key === 'while' : root === 'response' && isEarly
}

export function checkNames(source: Source, report: Report): void {
  const connections = connectionsOf(source)
  const ofSessions = connections.flatMap(({ config }) => sessionVariablesOf(config))
  function check(uses: Use[], roots: string[], variables: string[]): void {
    for (const { root, member, path } of uses) {
      if (!roots.includes(root)) report(path, `Unknown name "${root}".`, HOW_TO_GET[root] ?? suggest(root, roots))
      if (root !== 'vars' || member === undefined || variables.includes(member)) continue
      report(
        path,
        `Nothing sets the variable vars.${member}.`,
        `${suggest(member, variables)} Set it with "extract", "set" or "state".`,
      )
    }
  }
  function checkCalls(calls: PlacedCall[], given: string[]): void {
    const variables = [...given, ...calls.flatMap(({ call }) => variablesSetBy(call))]
    for (const placed of calls) {
      const { calls: _children, steps: _steps, ...own } = placed.call
      const uses = usesIn(callSchema, own, placed.path)
      check(uses, rootsFor(placed), variables)
      for (const { root, path } of uses) {
        const key = String(path[placed.path.length])
        if (!isTooEarlyFor(root, key, placed)) continue
        if (root === 'response')
          report(path, `"${key}" has no response to read.`, 'Keep the value with "extract", and read it from "vars".')
        else
          report(
            path,
            `"${key}" has no record to read.`,
            'In a child call, the record is "parent". To pick records, use "filter".',
          )
      }
      if (own.as !== undefined && [...EVERYWHERE, ...IN_CALLS, ...Object.keys(HOW_TO_GET)].includes(own.as)) {
        report([...placed.path, 'as'], `The name "${own.as}" is taken.`, 'Choose another.')
      }
    }
  }

  check(usesOf(source, DESTINATION), ['secrets', 'params'], [])
  check(
    usesOf(source).filter((use) => !use.path.includes('calls') && !isOfDestination(use)),
    [...EVERYWHERE, 'response'],
    ofSessions,
  )
  for (const { config, path } of connections) checkCalls(allCalls(loginCallsOf(config), [...path, 'auth']), ofSessions)
  for (const [name, { calls, state }] of Object.entries(source.syncs)) {
    checkCalls(allCalls(calls, ['syncs', name]), [...ofSessions, ...Object.keys(state ?? {})])
  }
}
