import { type DestinationReport, testDestination } from '../destinations/test-destination'
import { checkInputs } from '../engine/context'
import type { ConnectionReport } from '../engine/reports'
import { testCallOf } from '../engine/test-call'
import { testConnection } from '../engine/test-connection'
import { connectionsOf, findConnection } from '../model/connections'
import { DESTINATION } from '../model/names'
import { formatDuration } from '../model/syntax/duration'
import { withCommons } from './commons'
import { printProblem } from './failure'
import { checkParamNames, type InputOptions, inputsFor, signalOfInterrupt } from './inputs'
import { readSources } from './source-files'
import { paint, print, printable, printJson, printWarnings } from './terminal'

/** Tests every connection and the destination, or one connection. A failure does not stop the next. */
export async function test(names: string[], options: InputOptions & { connection?: string }): Promise<void> {
  const files = await readSources(names, options)
  checkParamNames(files, options)
  const wanted = options.connection
  const having = files.filter(({ source }) => findConnection(source, wanted))
  // If no file has the connection, looking for its test call says so.
  const jobs = (having.length > 0 ? having : files).flatMap((file) =>
    (wanted === undefined ? connectionsOf(file.source).map(({ name }) => name) : [wanted]).map((name) => {
      const { part } = testCallOf(file.source, name)
      const inputs = inputsFor(file, part, options)
      checkInputs(file, part, inputs)
      return { file, name, inputs }
    }),
  )

  const signal = signalOfInterrupt()
  const connections = []
  for (const { file, name, inputs } of jobs) {
    const report = await withCommons((commons) => testConnection(file, { ...inputs, commons, signal }, name))
    const source = file.source.name
    const label = name === undefined ? source : `${source} › ${name}`
    connections.push({ source, connection: name ?? null, ...report })
    if (!options.json) print(describe(label, report))
    if (report.insecure) printWarnings([`${label} has "tls.insecure" on, so the server's certificate is not checked.`])
    if (report.problem) printProblem(report.problem)
  }
  const destinations = []
  for (const file of wanted === undefined ? files : []) {
    const { name: source, destination, fileStorage } = file.source
    if (!destination && !fileStorage) continue
    const inputs = inputsFor(file, DESTINATION, options)
    const report = await withCommons((commons) => testDestination(file, { ...inputs, commons, signal }))
    destinations.push({ source, ...report })
    if (!options.json) print(describe(`${source} › destination`, report))
    if (report.problem) printProblem(report.problem)
  }
  if (options.json)
    printJson({ ok: [...connections, ...destinations].every(({ ok }) => ok), connections, destinations })
}

function describe(label: string, { ok, stages }: ConnectionReport | DestinationReport): string {
  const mark = (passed: boolean) => (passed ? paint('green', '✓') : paint('red', '✗'))
  const lines = stages.map(
    ({ name, ok, milliseconds, detail }) =>
      `  ${mark(ok)} ${name.padEnd(8)} ${formatDuration(milliseconds).padStart(6)}  ${printable(detail)}`,
  )
  return [`${mark(ok)} ${printable(label)}`, ...lines].join('\n')
}
