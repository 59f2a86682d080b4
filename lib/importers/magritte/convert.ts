// magritte-rest-v2 sources and syncs, as one source.
import type { Calendar } from '../../engine/dates/calendar'
import { loadCalendar } from '../../engine/dates/load'
import { within } from '../../model/source-file'
import { Credentials } from '../credentials'
import type { Conversion, ImportOptions, InputFile } from '../importer'
import { identifierOf, nameOfFile } from '../names'
import { from, unlessEmpty } from '../origins'
import { initialAssignments } from './assignments'
import { convertCalls } from './calls'
import { connectionOf } from './connection'
import { type Context, refuse, type Shared } from './context'
import type { Assignment } from './extractors'
import { parallelismOf } from './loops'
import { type Documents, readDocuments, type Written } from './read'
import { callsIn, signsOthersIn } from './request'
import type { Api, Sync } from './schema/documents'
import { expressionValueOf, secretsIn } from './text'
import { Variables } from './variables'

const MOST_IN_FLIGHT = 256

export async function convert(files: InputFile[], { url }: ImportOptions): Promise<Conversion> {
  const documents = readDocuments(files)
  const { apis, syncs, findings } = documents
  if (findings.some(({ kind }) => kind === 'error')) return { findings }
  const calls = syncs.flatMap(({ config }) => callsIn(config.restCalls))
  const wanted = calls.find(({ source }) => source !== undefined)?.source
  const start = { file: files[0]?.name ?? '', line: 1, path: [] }
  if (apis.length === 0 && url)
    apis.push({ name: wanted ?? 'api', config: { type: 'magritte-rest', url }, at: () => start })
  const main = apis.find(({ name }) => name === wanted) ?? apis.find((api) => !signsOthersIn(api, apis)) ?? apis[0]
  if (!main) {
    const fix = 'Name the file of its source too, the one with "sourceMap".'
    return { findings: [{ kind: 'error', message: 'A sync needs a source.', fix, place: start }] }
  }
  if (url) main.config.url = url

  // No loop gets more requests in flight than it asked for.
  const asked = calls.map(parallelismOf).filter((count) => count > 1)
  const concurrency = asked.length > 0 ? Math.min(MOST_IN_FLIGHT, ...asked) : 1
  const taken = files.flatMap(({ text }) => secretsIn(text).map(identifierOf))
  const calendars = new Map<string, Calendar | Error>()
  const loading: Promise<unknown>[] = []
  function calendarOf(format?: string, zone?: string) {
    const key = JSON.stringify([format, zone])
    if (!calendars.has(key))
      loading.push(
        loadCalendar(format, zone)
          .catch((error: Error) => error)
          .then((each) => calendars.set(key, each)),
      )
    return calendars.get(key)
  }
  function newPass(before?: Shared): Shared {
    const known = new Map([...apis, ...syncs].map((owner) => [owner, new Variables(before?.variablesOf(owner))]))
    const variablesOf: Shared['variablesOf'] = (owner) => known.get(owner as Written<Api>) as Variables
    return {
      apis,
      main: main as Written<Api>,
      concurrency,
      calendarOf,
      variablesOf,
      findings: [],
      credentials: new Credentials(taken),
    }
  }

  const first = newPass()
  sourceOf(first, documents)
  await Promise.all(loading)
  const second = newPass(first)
  const source = from(start, { name: nameOfFile(start.file), ...sourceOf(second, documents) })
  return { source, findings: [...findings, ...second.findings], secrets: second.credentials.values }
}

function sourceOf(shared: Shared, { apis, syncs }: Documents): object {
  const { main } = shared
  for (const api of apis) {
    if (apis.find(({ name }) => name === api.name) !== api)
      refuse(shared, api.at(), `There are two sources named "${api.name}".`, 'Rename one, or run these files apart.')
  }
  const connections = apis.map((api) => ({ api, config: connectionOf(shared, api) }))
  // An auth call can reach another connection only by its name.
  const named = connections.filter(({ api }) => api !== main || signsOthersIn(api, apis))
  return {
    ...connections.find(({ api }) => api === main)?.config,
    connections: unlessEmpty(Object.fromEntries(named.map(({ api, config }) => [api.name, from(api.at(), config)]))),
    syncs: unlessEmpty(Object.fromEntries(syncs.map((sync) => [sync.name, from(sync.at(), syncOf(shared, sync))]))),
  }
}

function syncOf(shared: Shared, sync: Written<Sync>): object {
  const { config, at } = sync
  const variables = shared.variablesOf(sync)
  const atEnd: Assignment[] = []
  const context: Context = { ...shared, sync, variables, aliases: new Map(), atEnd }
  const state = Object.entries(config.incrementalStateVars ?? {}).map(([name, expression]) => {
    const { value, ...write } = expressionValueOf(context, expression, at('incrementalStateVars', name))
    variables.noteWrite(name, write)
    return [variables.identifierOf(name), from(write.place, value)]
  })
  const initial = initialAssignments(context, config.initialStateVars, within(at, 'initialStateVars'))
  return {
    state: unlessEmpty(Object.fromEntries(state)),
    calls: convertCalls(context, config.restCalls, within(at, 'restCalls'), initial, atEnd),
  }
}
