// One job, as a sync.
import { isCredentialName } from '../credential-names'
import type { Credentials } from '../credentials'
import { from, unlessEmpty } from '../origins'
import type { Report } from '../report'
import { type Assignment, PREDEFINED } from './assignments'
import type { DataSource } from './bundle'
import { addressOf, connectionOf, type Header, headersIn, headersOf } from './connection'
import type { Job } from './job'
import { Loop, ROWS_PARAMETER } from './loop'
import type { Node } from './nodes'
import { partOf, textAt } from './read-json'
import { rangeOf, recordsOf, requestOf } from './request'
import { scheduleOf, zoneOf } from './schedule'
import { tableOf } from './table'
import { Variables } from './variables'

export interface Shared {
  report: Report
  credentials: Credentials
  nodes: Node[]
  /** From --param, over those of any node. */
  given: Assignment[]
  /** Gathers the names that some job assigns or reads. */
  known: Set<string>
  url?: string
  /** The name of the connection with these settings, or nothing for the default one. */
  connectionName(config: object, wanted: string): string | undefined
}

const DEFAULT_TIMEOUT_MS = 60_000

export function syncOf(shared: Shared, job: Job, source?: DataSource): unknown {
  const { report, credentials, given, known } = shared
  const { reader, node, setting } = job
  const trigger = node && partOf(node.starter, 'trigger')
  const ofJob = zoneOf(setting.value.timeZone, setting.at('timeZone'), report)
  const zone = trigger?.value ? zoneOf(textAt(trigger, 'timezone'), trigger.at('timezone'), report) : ofJob
  const own = [...PREDEFINED, ...(node?.assignments ?? [])]
  const assignments = new Map([...own, ...given].map((each) => [each.name, each]))
  const range = reader.value.requestTimes === 'multiple'
  const loop = new Loop(node?.loop, shared.nodes, report, {
    given: assignments.get(ROWS_PARAMETER)?.value,
    item: range ? 'row' : 'item',
    isCounted: /dag\.(offset|loopTimes)/.test(JSON.stringify([reader, job.writer, [...assignments.values()]])),
  })
  const variables = new Variables({ report, credentials, assignments, zone, ofLoop: loop.pieces.bind(loop) })
  const context = { report, variables }

  const layers = source ? [reader, source] : [reader]
  const address = addressOf(layers, shared.url, report)
  if (!address) return undefined
  const defaults = layers.toReversed().flatMap((layer) => headersIn(context, partOf(layer, 'defaultHeader')))
  const headers = [...defaults, ...headersIn(context, partOf(reader, 'customHeader'))]
  // On the connection, a credential is kept from other hosts. But only a call can read the loop's row.
  const isShared = (header: Header, index: number) =>
    (index < defaults.length || isCredentialName(header.name)) && !header.text.includes('${dag.')
  const contentType = headers.findLast(({ name }) => /^content-type$/i.test(name))?.text ?? ''
  const timeout = reader.value.socketTimeout || DEFAULT_TIMEOUT_MS
  const connection = connectionOf(context, layers, address, headers.filter(isShared))
  const call = {
    forEach: rangeOf(context, reader),
    connection: shared.connectionName(connection, source?.name ?? job.name),
    ...requestOf(context, reader, address, contentType),
    headers: unlessEmpty(
      headersOf(
        context,
        headers.filter((header, index) => !isShared(header, index)),
      ),
    ),
    timeout: timeout === DEFAULT_TIMEOUT_MS ? undefined : timeout % 1000 ? `${timeout}ms` : `${timeout / 1000}s`,
    ...recordsOf(context, reader),
    table: tableOf(context, job, ofJob ?? zone, () => loop.repeats),
  }
  const forEach = loop.forEach(variables)
  const looped = range ? { forEach, as: 'row', steps: [call] } : { ...call, forEach }

  const schedule = node && scheduleOf(node, report)
  if (schedule && variables.clockAt) {
    const message =
      "This reads the time of day. A scheduled run has its schedule's, but --date and a backfill have 00:00."
    report.warn(variables.clockAt, message, 'Use --time, or inlet backfill --scheduled.')
  }
  for (const name of [...own.map(({ name }) => name), ...variables.used]) known.add(name)
  if (forEach) known.add(ROWS_PARAMETER)
  return from(reader.at(), {
    description: (node && textAt(node.written, 'description')) || undefined,
    schedule,
    timezone: zone,
    params: unlessEmpty(variables.params),
    calls: [forEach ? looped : call],
  })
}
