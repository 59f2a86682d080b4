import { isRead } from '../model/all-calls'
import { type ConnectionName, connectionsOf, findConnection, sessionVariablesOf } from '../model/connections'
import { InletError, type KeyPath } from '../model/errors'
import { type Part, usesOf } from '../model/names'
import { suggest } from '../model/nearest'
import type { Call } from '../model/schema/call'
import { requestKeys } from '../model/schema/request'
import type { Source } from '../model/schema/source'

const KNOWN_AT_START = ['secrets', 'params', 'run', 'page', 'response']

export interface TestCall {
  /** Missing if there is nothing better to ask for than the connection's URL. */
  call?: Call
  path: KeyPath
  /** Whose secrets and parameters the test needs. */
  part: Part
}

/** The connection's `test`, or else the first call on it, if that only reads and needs nothing from another call. */
export function testCallOf(source: Source, name: ConnectionName): TestCall {
  const found = findConnection(source, name)
  if (!found) {
    const names = connectionsOf(source).flatMap((each) => each.name ?? [])
    const message = `The source ${source.name} has no connection "${name}".`
    throw new InletError({ code: 'usage', message, fix: suggest(`${name}`, names) })
  }
  const { config, path } = found
  const part = { connection: name }
  if (config.test) return { call: config.test, path: [...path, 'test'], part }

  const ofSession = sessionVariablesOf(config)
  for (const [sync, { calls }] of Object.entries(source.syncs)) {
    const index = calls.findIndex((each) => each.connection === name)
    const call = calls[index]
    if (!call) continue
    const needsMore = usesOf(source, { sync }).some(
      ({ root, member = '', path: [top, , list, position, key = ''] }) =>
        top === 'syncs' &&
        list === 'calls' &&
        position === index &&
        (key in requestKeys || key === 'paginate') &&
        !(KNOWN_AT_START.includes(root) || (root === 'vars' && ofSession.includes(member))),
    )
    if (isRead(call) && !needsMore) return { call, path: ['syncs', sync, 'calls', index], part: { sync } }
    break
  }
  return { path: [...path, 'url'], part }
}
