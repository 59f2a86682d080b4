// DataWorks jobs, with their nodes and data sources, as one source.
import { stringifyJson } from '../../json/stringify'
import type { Json } from '../../json/value'
import { Credentials } from '../credentials'
import type { Conversion, ImportOptions, InputFile } from '../importer'
import { freeName, nameOfFile } from '../names'
import { from, trace, unlessEmpty } from '../origins'
import { Report } from '../report'
import { assignmentsIn } from './assignments'
import { type DataSource, readBundle } from './bundle'
import { addressOf, connectionOf, headersIn, queryOf } from './connection'
import { objectOf } from './fields'
import type { Job } from './job'
import { partOf } from './read-json'
import { type Shared, syncOf } from './sync'
import { Variables } from './variables'

const MOST_IN_FLIGHT = 256

export async function convert(files: InputFile[], { url, params = {} }: ImportOptions): Promise<Conversion> {
  const report = new Report()
  const { findings } = report
  const { jobs, dataSources, nodes } = readBundle(files, report)
  const start = { file: files[0]?.name ?? '', line: 1, path: [] }
  if (!report.hasErrors && jobs.length + dataSources.length === 0)
    report.refuse(start, 'These files hold no RestAPI job.', 'Name the file with the script of the job too.')
  if (report.hasErrors) return { findings }

  // No job gets more requests in flight than it asked for.
  const asked = jobs.flatMap(({ setting: { value } }) => value.speed?.concurrent || value.speed?.channel || [])
  const concurrency = asked.length > 0 ? Math.min(MOST_IN_FLIGHT, ...asked) : undefined
  const connections = new Map<string, { name?: string; config: object }>()
  const names = new Set<string | undefined>()
  const lines = Object.entries(params).map(([name, value]) => ({ name, all: assignmentsIn(`${name}=${value}`) }))
  const shared: Shared = {
    report,
    credentials: new Credentials(),
    nodes,
    given: lines.flatMap(({ all }) => all),
    known: new Set(),
    url,
    connectionName(config, wanted) {
      const key = stringifyJson(trace(config, '').value as Json)
      if (!connections.has(key)) {
        const name = names.size === 0 ? undefined : freeName(wanted, (name) => names.has(name))
        names.add(name)
        connections.set(key, { name, config: { ...config, concurrency } })
      }
      return connections.get(key)?.name
    },
  }

  const sources = inProduction(dataSources, report)
  const syncs = new Map<string, unknown>()
  for (const job of jobs) {
    const name = freeName(job.name, (name) => syncs.has(name))
    syncs.set(name, syncOf(shared, { ...job, name }, dataSourceOf(job, sources, report)))
  }
  if (jobs.length === 0) for (const source of sources) addAlone(shared, source)

  const [main, ...others] = connections.values()
  const source = from(start, {
    name: nameOfFile(start.file),
    ...main?.config,
    connections: unlessEmpty(Object.fromEntries(others.map(({ name, config }) => [name, config]))),
    syncs: unlessEmpty(Object.fromEntries(syncs)),
  })
  const builtIn = lines.filter(({ all }) => all.some(({ name }) => shared.known.has(name))).map(({ name }) => name)
  return { source, findings, secrets: shared.credentials.values, builtInParams: builtIn }
}

/** A workspace in standard mode has each data source twice. */
function inProduction(all: DataSource[], report: Report): DataSource[] {
  const isDev = ({ value }: DataSource) => /^dev/i.test(value.envType ?? '')
  const keyOf = ({ name, isNamed }: DataSource) => (isNamed ? name : '')
  const production = new Set(all.filter((source) => !isDev(source)).map(keyOf))
  return all.filter((source) => {
    const hasTwin = isDev(source) && production.has(keyOf(source))
    if (hasTwin) report.warn(source.at('envType'), 'This data source is for development. That for production is used.')
    return !hasTwin
  })
}

function dataSourceOf({ reader }: Job, sources: DataSource[], report: Report): DataSource | undefined {
  const wanted = reader.value.datasource
  const place = reader.at('datasource')
  const [only, another] = sources
  const named = sources.filter(({ name }) => name.toLowerCase() === wanted?.toLowerCase())
  if (named.length > 1) return report.refuse(place, `There are two data sources named "${wanted}".`, 'Leave one out.')
  const found = named[0] ?? (!another && !(wanted && only?.isNamed) ? only : undefined)
  if (found || (!wanted && !only)) return found
  if (!wanted) return report.warn(reader.at(), 'This job names no data source, so none is used for it.')
  const message = `The data source "${wanted}" is not among the files, so its headers and credentials are not sent.`
  const fix = `Name its file too, as ${wanted}.json.`
  return only ? report.omit(place, message, fix) : report.warn(place, message, fix)
}

/** With no job, a data source is a connection to build syncs on. */
function addAlone({ report, credentials, url, connectionName }: Shared, source: DataSource): void {
  const variables = new Variables({ report, credentials, assignments: new Map(), ofLoop: () => [] })
  const context = { report, variables }
  const address = addressOf([source], url, report)
  if (!address) return
  const origin = `${address.origin}${address.path}`
  const headers = headersIn(context, partOf(source, 'defaultHeader'))
  const query = unlessEmpty(objectOf(queryOf(context, address)))
  connectionName({ ...connectionOf(context, [source], { ...address, origin }, headers), query }, source.name)
}
