import { fieldOf, type Json } from '../../json/value'
import { readYaml } from '../../model/read-yaml'
import { Credentials } from '../credentials'
import type { Conversion, Finding, ImportOptions, InputFile } from '../importer'
import { freeName, nameOfFile } from '../names'
import { unlessEmpty } from '../origins'
import { connect, type Endpoint } from './connections'
import { limitsOf } from './limits'
import { Part } from './part'
import { Unreadable, Unsupported } from './refusal'
import { Scope } from './scope'
import { defaultOf, Settings } from './settings'
import { StreamCall, type Surroundings } from './stream'
import { Tree, type Visit } from './visits'

const BY_HAND = 'Add it to the source by hand, or take it out of the manifest.'

interface Listed {
  stream: Part
  conditions: Part[]
}

export function convert([file, second]: InputFile[], options: ImportOptions): Conversion {
  if (!file || second) {
    const place = { file: second?.name ?? '', line: 1, path: [] }
    return {
      findings: [{ kind: 'error', message: 'A manifest is a whole source.', fix: 'Import one at a time.', place }],
    }
  }
  const { value, locate, problems } = readYaml(file.text, file.name)
  const findings: Finding[] = problems.map(({ message, fix, place = locate() }) => ({
    kind: 'error',
    message,
    fix,
    place,
  }))
  if (findings.length > 0) return { findings }
  try {
    return convertManifest(Part.root(value as Json, locate), sourceNameOf(file.name), options, findings)
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof Unsupported)) throw error
    const fix = error instanceof Unreadable ? error.fix : undefined
    return { findings: [...findings, { kind: 'error', message: error.message, fix, place: error.place ?? locate() }] }
  }
}

/** In Airbyte's repository, every manifest has the same name, in a folder named after its API. */
function sourceNameOf(path: string): string {
  return nameOfFile(/source-([^\\/]+)[\\/](?:[^\\/]+[\\/])?manifest\.ya?ml$/.exec(path)?.[1] ?? path)
}

function convertManifest(manifest: Part, name: string, options: ImportOptions, findings: Finding[]): Conversion {
  const spec = manifest.get('spec')
  const schema = spec?.written('connection_specification')
  const scopeOf = (findings: Finding[]) => {
    const taken = Object.keys(Object(fieldOf(schema, 'properties')))
    return new Scope({ settings: new Settings(schema), credentials: new Credentials(taken), findings })
  }
  const omit = ({ place }: { place: Finding['place'] }, message: string) =>
    findings.push({ kind: 'omitted', message, fix: BY_HAND, place })
  for (const each of manifest.list('dynamic_streams'))
    omit(each, 'Dynamic streams are left out: Airbyte makes them while it runs.')
  for (const each of spec?.get('config_normalization_rules')?.list('transformations') ?? [])
    omit(each, `${each.type()} is left out, so the settings are used as they are given.`)

  // Each stream is tried alone first, so that one that fails leaves nothing behind in the others' tree.
  const streams = listedIn(manifest, []).filter((listed) => {
    try {
      syncsOf(manifest, [listed], scopeOf([]))
      return true
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error
      const label = listed.stream.get('name')?.value ?? 'with no name'
      omit({ place: error.place ?? listed.stream.place }, `The stream "${label}" is left out: ${error.message}`)
      return false
    }
  })
  if (streams.length === 0) throw new Unsupported('The manifest has no stream that can be imported.', manifest.place)

  const scope = scopeOf(findings)
  const { syncs, endpoints } = syncsOf(manifest, streams, scope)
  const connections = connect(endpoints, options.url, limitsOf(manifest, scope))
  const params = paramsOf(scope, spec ?? manifest, JSON.stringify([connections, syncs]))
  return { source: { name, ...connections, params, syncs }, findings, secrets: scope.shared.credentials.values }
}

function listedIn(owner: Part, conditions: Part[]): Listed[] {
  return owner
    .list('streams')
    .flatMap((stream) =>
      stream.type() === 'ConditionalStreams'
        ? listedIn(stream, [...conditions, stream.need('condition')])
        : { stream, conditions },
    )
}

/** A stream and its substreams are one sync, and so are the trees that load one table. */
function syncsOf(manifest: Part, streams: Listed[], scope: Scope) {
  const tree = new Tree(manifest)
  const tables = new Map<Visit, string>()
  const names = new Set<string>()
  const claim = (wanted: string) => {
    const name = freeName(wanted, (each) => names.has(each))
    names.add(name)
    return name
  }
  for (const { stream, conditions } of streams) {
    const variant = conditions.map(({ text }) => text).join()
    const visits = tree.place(stream, tree.root, variant).filter((visit) => !tables.has(visit))
    for (const visit of visits)
      Object.assign(visit, { listed: stream.get('full_refresh_stream') ?? stream, conditions })
    const table = visits[0] && claim(visits[0].name)
    for (const visit of visits) tables.set(visit, table as string)
  }

  const endpoints: Endpoint[] = []
  const around: Surroundings = { scope, endpoints, claim, tableOf: (visit) => tables.get(visit) as string }
  let groups: { roots: Visit[]; tables: string[] }[] = []
  for (const root of tree.root.children.values()) {
    const own = root.family.flatMap((visit) => tables.get(visit) ?? [])
    const joined = [
      ...groups.filter((group) => group.tables.some((table) => own.includes(table))),
      { roots: [root], tables: own },
    ]
    const merged = { roots: joined.flatMap(({ roots }) => roots), tables: joined.flatMap(({ tables }) => tables) }
    groups = [...groups.filter((group) => !joined.includes(group)), merged]
  }
  const syncs = groups.map(({ roots, tables }) => [
    tables[0],
    { calls: roots.map((root) => new StreamCall(root, around).build()) },
  ])
  return { syncs: Object.fromEntries(syncs), endpoints }
}

/** A required setting with no default gets no entry, so that a run asks for it before any request. */
function paramsOf(scope: Scope, spec: Part, text: string) {
  const used = new Set(text.match(/\b(?:params|secrets)\.\w+/g))
  const { params, secrets } = scope.shared.settings
  const read = [...params].filter(([name]) => used.has(`params.${name}`))
  const needed = read
    .filter(([, setting]) => setting.isRequired && defaultOf(setting) === undefined)
    .map(([name]) => name)
  if (needed.length > 0)
    scope.warn(
      spec,
      `These parameters need a value: ${needed.join(', ')}.`,
      'Add them under "params", or pass --param NAME=VALUE.',
    )
  const optional = [...secrets].filter(([name, { isRequired }]) => !isRequired && text.includes(`secrets.${name} ?`))
  if (optional.length > 0)
    scope.warn(
      spec,
      `These secrets are optional: ${optional.map(([name]) => name).join(', ')}.`,
      'Give an empty value for one that you do not have.',
    )
  return unlessEmpty(
    Object.fromEntries(
      read.filter(([name]) => !needed.includes(name)).map(([name, setting]) => [name, defaultOf(setting) ?? null]),
    ),
  )
}
