import { InletError, placed } from '../../model/errors'
import { Credentials } from '../credentials'
import type { Conversion, ImportOptions, InputFile } from '../importer'
import { identifierOf, nameOfFile } from '../names'
import { from, unlessEmpty } from '../origins'
import { Report } from '../report'
import { scriptsIn } from './bundle'
import { Connections } from './connections'
import { readInfo } from './info'
import { descendantsOf, type Element, isKeyword, readMarkup } from './markup'
import { planOf } from './plan'
import { refusal } from './refusals'
import type { Surroundings } from './script/follow'
import { Budget } from './script/items'
import { sqlNameOf } from './table'
import { callsOf } from './write-calls'
import { Writer } from './writer'

const baseNameOf = (path: string) => path.slice(path.search(/[^\\/#]*$/)).toLowerCase()

/** One source, with a sync for each table that the files define. */
export function convert(files: InputFile[], options: ImportOptions): Conversion {
  const report = new Report()
  try {
    return new Converter(files, options, report).convert()
  } catch (error) {
    if (!(error instanceof InletError)) throw error
    const { message, fix, place = { file: files[0]?.name ?? '', line: 1, path: [] } } = error
    return { findings: [...report.findings, { kind: 'error', message, fix, place }] }
  }
}

class Converter {
  private readonly roots: Element[]
  private readonly credentials: Credentials
  private readonly connections: Connections
  private readonly surroundings: Surroundings
  private readonly hints: Record<string, string> = {}
  private readonly tables = new Set<string>()

  constructor(
    private readonly files: InputFile[],
    options: ImportOptions,
    private readonly report: Report,
  ) {
    const scripts = scriptsIn(files)
    this.roots = scripts.map(readMarkup)
    const named = scripts.flatMap(({ text }) => text.match(/(?<=_connection\.)\w+|(?<=\{)\w+(?=\})/gi) ?? [])
    this.credentials = new Credentials([...new Set(named)].map(identifierOf))
    this.connections = new Connections(options.url)
    const byName = new Map(this.roots.map((root) => [baseNameOf(root.place.file), root]))
    this.surroundings = { budget: new Budget(), include: (name) => byName.get(baseNameOf(name.slice(-300))) }
  }

  convert(): Conversion {
    const includes = this.roots.flatMap(descendantsOf).filter(({ name }) => name === 'api:include')
    const included = new Set(includes.map(({ attributes }) => this.surroundings.include(attributes.get('file') ?? '')))
    const syncs = this.roots.flatMap((root) => {
      try {
        return this.syncOf(root, included.has(root))
      } catch (error) {
        throw placed(error, root.place)
      }
    })
    if (syncs.length === 0)
      throw refusal(undefined, 'No table is read from an API here.', 'Import the .rsd file of a table.')
    const source = {
      name: nameOfFile(this.files[0]?.name ?? ''),
      ...this.connections.keys,
      syncs: Object.fromEntries(syncs),
    }
    return { source, findings: this.report.findings, secrets: this.credentials.values, hints: this.hints }
  }

  private syncOf(root: Element, isIncluded: boolean): [string, unknown][] {
    const { report } = this
    const elements = descendantsOf(root)
    const declaration = elements.find(({ name }) => name === 'api:info')
    const { place } = declaration ?? root
    if (isIncluded && !declaration) return []
    if (!elements.some(isKeyword))
      throw refusal(place, 'This file has no API Script in it.', 'An RSD file starts with <api:script>.')
    if (elements.filter(({ name }) => name === 'api:info').length > 1)
      throw refusal(place, 'This file defines several tables.', 'Give each a file of its own.')
    const info = readInfo(declaration)
    const title = info.title ?? nameOfFile(baseNameOf(place.file))
    if (/^sys_/i.test(title) && elements.some(({ attributes }) => /^core/.test(attributes.get('op') ?? ''))) {
      report.warn(place, `${title} is a table of the driver's own, and is left out.`)
      return []
    }
    const found = report.findings.length
    const plan = planOf(root, info, this.surroundings, report)
    if (![...plan.calls.values()].some(({ push }) => push)) {
      const message = `${title} pushes no rows of a response when it is read, and is left out.`
      const onlyWrites = plan.calls.size === 0 && report.findings.length === found
      if (onlyWrites) report.warn(place, message)
      else report.omit(place, message, 'A table needs an api:push inside its api:call.')
      return []
    }
    const name = sqlNameOf(title, this.tables)
    if (name !== title) report.warn(place, `The table ${title} is named ${name}, since that name is taken or too long.`)
    const writer = new Writer(plan, this.credentials, report)
    const calls = callsOf(name, writer, this.connections)
    for (const { name, traits } of info.inputs.values())
      if (traits.get('desc')) this.hints[`params.${identifierOf(name)}`] = traits.get('desc') as string
    const description = info.description === 'Generated schema file.' ? undefined : info.description
    return [[name, from(place, { description, params: unlessEmpty(Object.fromEntries(writer.params)), calls })]]
  }
}
