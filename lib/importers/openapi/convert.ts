import { toProblem } from '../../model/errors'
import type { Choice, Conversion, Finding, ImportOptions, InputFile } from '../importer'
import { freeName, nameOfFile, toName } from '../names'
import { from, unlessEmpty } from '../origins'
import { aliasOf, summaryOf, type Written, writeCall } from './call'
import { chooseByDefault, chooseByName, onlyReads, withAncestors } from './choose'
import { type Endpoint, endpointsOf } from './endpoints'
import type { Part } from './part'
import { readDescription } from './read'
import { type Security, securityOf } from './security'
import { type Server, serverOf } from './server'

const SAYS_NOTHING = /^(open_?api|swagger|api|api_docs|spec|schema|index|source|imported|pasted)(_?v?[\d_]+)?$/
const GIVES = { list: 'list', record: 'one record', unknown: 'not described', xml: 'XML', other: '' }

interface Planned extends Written {
  server: Server
  security: Security
}

export function convert([file, ...others]: InputFile[], options: ImportOptions): Conversion {
  const { name: fileName } = file as InputFile
  const conversion: Conversion = {
    findings: others.map(({ name }) => ({
      kind: 'omitted',
      message: 'Each description makes a source of its own.',
      fix: 'Import this file by itself.',
      place: { file: name, line: 1, path: [] },
    })),
  }
  try {
    convertInto(conversion, readDescription(file as InputFile), fileName, options)
  } catch (error) {
    const { message, fix, place = { file: fileName, line: 1, path: [] } } = toProblem(error)
    conversion.findings.push({ kind: 'error', message, fix, place })
  }
  return conversion
}

function convertInto(conversion: Conversion, root: Part, fileName: string, options: ImportOptions): void {
  const { findings } = conversion
  const endpoints = endpointsOf(root)
  const takesToken = endpoints.some(({ parameters }) => parameters.some(({ name }) => /^(access_)?token$/.test(name)))
  const plans = new Map(
    endpoints.map((endpoint): [Endpoint, Planned] => {
      const server = serverOf(endpoint, root, options.url)
      const security = securityOf(endpoint, root, server, takesToken)
      return [endpoint, { ...writeCall(endpoint, security), server, security }]
    }),
  )
  const planOf = (endpoint: Endpoint) => plans.get(endpoint) as Planned
  const picked = options.endpoints ? chooseByName(endpoints, options.endpoints) : chooseByDefault(endpoints, planOf)
  const needed = new Set(picked.flatMap(withAncestors))
  const chosen = endpoints.filter((endpoint) => needed.has(endpoint))
  conversion.choices = endpoints.map((endpoint) => choiceOf(endpoint, planOf(endpoint), needed.has(endpoint)))

  const paths = root.get('paths')
  for (const [path, item] of [['the paths', paths] as const, ...paths.entries()])
    if (item.unresolved)
      findings.push(item.unfollowed(options.endpoints ? 'warning' : 'omitted', `${path} cannot be imported`))
  if (chosen.length === 0) {
    const [message, fix] =
      endpoints.length > 0
        ? ['No endpoint is chosen.', 'Choose at least one (on the command line, --endpoint).']
        : [
            'The description has no endpoint that gives data.',
            'It needs a GET under "paths", or a POST that answers with a list.',
          ]
    findings.push(paths.finding('error', message, fix))
    return
  }
  if (!options.endpoints && chosen.length < endpoints.length) {
    const message = `Of ${endpoints.length} endpoints, ${chosen.length} ${chosen.length > 1 ? 'were' : 'was'} chosen by default.`
    findings.push(
      paths.finding('warning', message, 'On the command line, --list shows them all, and --endpoint chooses.'),
    )
  }
  const used = chosen.map(planOf)
  findings.push(...used.flatMap(({ server, security }): Finding[] => [...server.findings, ...security.findings]))
  findings.push(...used.flatMap((plan) => plan.findings))
  conversion.hints = Object.fromEntries(
    used.flatMap(({ params }) => [...params].map(([name, { hint }]) => [`params.${name}`, hint])),
  )

  const { main, others, nameOf } = connectionsOf(used)
  const childrenOf = (endpoint: Endpoint) => chosen.filter(({ parent }) => parent?.endpoint === endpoint)
  function callOf(endpoint: Endpoint): unknown {
    const children = childrenOf(endpoint)
    return from(endpoint.part.place, {
      connection: nameOf(planOf(endpoint)),
      ...planOf(endpoint).call,
      as: children.some((child) => childrenOf(child).length > 0) ? aliasOf(endpoint) : undefined,
      calls: unlessEmpty(children.map(callOf)),
    })
  }
  function syncOf(top: Endpoint) {
    const params = chosen.filter((each) => withAncestors(each)[0] === top).flatMap((each) => [...planOf(each).params])
    const defaults = Object.fromEntries(params.map(([name, { value }]) => [name, value]))
    return { description: summaryOf(top) || undefined, params: unlessEmpty(defaults), calls: [callOf(top)] }
  }
  const title = root.get('info').text('title')
  const name = nameOfFile(fileName)
  conversion.source = {
    name: SAYS_NOTHING.test(name) ? toName((title ?? '').replace(/\b(rest )?api\b/gi, ''), name) : name,
    description: title,
    ...main,
    connections: unlessEmpty(others),
    syncs: Object.fromEntries(chosen.filter(({ parent }) => !parent).map((top) => [top.table, syncOf(top)])),
  }
}

/** One connection for each server and security in use. The commonest is the default. */
function connectionsOf(plans: Planned[]) {
  // A call that needs no credentials goes with the others to its server.
  const secured = new Map(plans.filter(({ security }) => security.name).map((plan) => [plan.server.url, plan.security]))
  const securityIn = ({ server, security }: Planned) =>
    security.name ? security : (secured.get(server.url) ?? security)
  const keyOf = (plan: Planned) => JSON.stringify([plan.server.url, securityIn(plan).name, securityIn(plan).auth?.type])
  const groups = new Map<string, Planned[]>()
  for (const plan of plans) groups.set(keyOf(plan), [...(groups.get(keyOf(plan)) ?? []), plan])
  const names = new Map<string, string>()
  const [main, ...others] = [...groups]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([key, group], index) => {
      const { server } = group[0] as Planned
      const { name, auth, headers, query } = securityIn(group[0] as Planned)
      const scope = [...new Set(group.flatMap(({ security }) => security.scopes))].join(' ')
      if (index > 0)
        names.set(
          key,
          freeName(toName(name, 'other'), (each) => [...names.values()].includes(each)),
        )
      const connection = {
        url: from(server.part.place, server.url),
        auth: auth?.type === 'oauth2' && scope ? { ...auth, scope } : auth,
        headers: unlessEmpty(headers),
        query: unlessEmpty(query),
      }
      return [names.get(key) ?? '', connection] as const
    })
  return { main: main?.[1], others: Object.fromEntries(others), nameOf: (plan: Planned) => names.get(keyOf(plan)) }
}

function choiceOf(endpoint: Endpoint, { params, findings }: Planned, chosen: boolean): Choice {
  const needs = [...params].filter(([, { value }]) => value === undefined).map(([name]) => name)
  const notes = [
    GIVES[endpoint.answer.gives],
    !onlyReads(endpoint) && 'may change data',
    needs.length > 0 && `needs ${needs.join(', ')}`,
    endpoint.part.text('deprecated') === 'true' && 'deprecated',
    findings.some(({ kind }) => kind === 'omitted') && 'incomplete',
  ]
  return {
    id: endpoint.id,
    table: endpoint.table,
    summary: summaryOf(endpoint),
    notes: notes.filter((note) => typeof note === 'string'),
    parent: endpoint.parent?.endpoint.id,
    isPlainList: endpoint.answer.gives === 'list' && onlyReads(endpoint),
    chosen,
  }
}
