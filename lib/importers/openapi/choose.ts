// Which endpoints become tables.
import { InletError } from '../../model/errors'
import { suggest } from '../../model/nearest'
import type { Written } from './call'
import type { Endpoint } from './endpoints'

/** Some APIs change things on a GET. */
const ACTION =
  /(^|_)(log_?(in|out)|sign_?(in|out)|revoke|uninstall|delete|remove|reset|send|cancel|create|add|set|update|stop|authorize|token|callback|exchange)$/

export const onlyReads = ({ method, table }: Endpoint) => method === 'GET' && !ACTION.test(table)

export const withAncestors = (endpoint: Endpoint): Endpoint[] => [
  ...(endpoint.parent ? withAncestors(endpoint.parent.endpoint) : []),
  endpoint,
]

/** Each name is a method and a path, a path, an operation's id or a table, with `*` for any text. */
export function chooseByName(endpoints: Endpoint[], names: string[]): Endpoint[] {
  const ids = new Map(endpoints.map((endpoint) => [endpoint.id, endpoint]))
  return names.flatMap((name) => {
    if (ids.has(name)) return ids.get(name) ?? []
    const wanted = name.trim().replace(/^(get|post)\s+/i, (_, method) => `${method.toUpperCase()} `)
    const isCalled = (texts: (string | undefined)[]) => texts.some((text) => text !== undefined && fits(text, wanted))
    const byId = endpoints.filter(
      ({ id, table, part }) => !wanted.includes('*') && isCalled([id, table, part.text('operationId')]),
    )
    // What may change something is not picked up by a pattern.
    const byPath = endpoints.filter((each) =>
      each.method === 'GET'
        ? (onlyReads(each) || !wanted.includes('*')) && isCalled([each.id, each.path, each.table])
        : wanted.startsWith('POST') && isCalled([each.id]),
    )
    const found = byId.length > 0 ? byId : byPath
    if (found.length > 0) return found
    const known = endpoints.map((each) => (wanted.includes('/') ? each.id : each.table))
    const fix = `${suggest(wanted, known).replace(/, of: .*/s, '.')} "inlet import --list" shows them all.`
    throw new InletError({ code: 'usage', message: `No endpoint that gives data is named "${name}".`, fix })
  })
}

function fits(text: string, pattern: string): boolean {
  const [first = '', ...pieces] = pattern.split('*')
  const last = pieces.pop()
  if (last === undefined || !text.startsWith(first)) return text === pattern
  let at = first.length
  for (const piece of pieces) {
    const found = text.indexOf(piece, at)
    if (found < 0) return false
    at = found + piece.length
  }
  return text.slice(at).endsWith(last)
}

/** The lists that load as they are. Failing those, the lists that need a value, and then the single records. */
export function chooseByDefault(endpoints: Endpoint[], written: (endpoint: Endpoint) => Written): Endpoint[] {
  const isSafe = (each: Endpoint) => onlyReads(each) && each.part.text('deprecated') !== 'true'
  const isWhole = (each: Endpoint) => written(each).findings.every(({ kind }) => kind === 'warning')
  const isReady = (each: Endpoint) => [...written(each).params.values()].every(({ value }) => value !== undefined)
  const isList = ({ answer }: Endpoint) => answer.gives === 'list'
  const tiers = [[isList, isWhole, isReady], [isList, isWhole], [isList], [isWhole, isReady], []]
  for (const tests of tiers) {
    const found = endpoints.filter((endpoint) =>
      withAncestors(endpoint).every((each) => isSafe(each) && tests.every((test) => test(each))),
    )
    if (found.length > 0) return found
  }
  return []
}
