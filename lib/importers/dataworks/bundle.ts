// From the text of the files to their jobs, each with its node, and their data sources.
import { isObject, type Json, listOf } from '../../json/value'
import type { InputFile } from '../importer'
import { nameOfFile } from '../names'
import type { Report } from '../report'
import { type Job, readJob, readsRestApi, stepsOf } from './job'
import { type Node, nodesIn } from './nodes'
import { elementsOf, partOf, readInner, readJson, textAt, type Written } from './read-json'
import { type Access, access } from './schema'

export interface DataSource extends Written<Access> {
  name: string
  /** False where the name is only that of its file. */
  isNamed: boolean
}

export interface Bundle {
  jobs: Job[]
  dataSources: DataSource[]
  nodes: Node[]
}

const MOST_PARTS = 2000

export function readBundle(files: InputFile[], report: Report): Bundle {
  const bundle: Bundle = { jobs: [], dataSources: [], nodes: [] }
  for (const file of files) {
    const read = readJson(file.text, file.name)
    if ('fault' in read) {
      report.refuse(read.place, `This cannot be read as JSON: ${read.fault}.`, 'Copy the script again, whole.')
      continue
    }
    const documents = Array.isArray(read.value) ? elementsOf(read) : [read]
    if (Math.max(documents.length, countParts(read.value)) > MOST_PARTS)
      report.refuse(read.at(), 'This file has more than 2,000 jobs, nodes, variables or data sources.', 'Split it.')
    else
      for (const document of documents) add(bundle, nameOfFile(file.name.replace(/\.spec(?=\.)/, '')), document, report)
  }
  if (!report.hasErrors) joinNodes(bundle, report)
  return bundle
}

/** The nodes and the shared variables, however deep. Each node gets its own copy of those variables. */
function countParts(value: Json): number {
  if (Array.isArray(value)) return value.reduce<number>((count, item) => count + countParts(item), 0)
  if (!isObject(value)) return 0
  const own = ['nodes', 'workflows', 'variables'].reduce((count, key) => count + listOf(value[key]).length, 0)
  const inside = ['spec', 'nodes', 'workflows', 'for-each', 'do-while'].map((key) => value[key] ?? null)
  return own + countParts(inside)
}

function add({ jobs, dataSources, nodes }: Bundle, name: string, document: Written, report: Report): void {
  const has = (key: string) => partOf(document, key).value !== undefined
  const wrapper = ['connectionProperties', 'ConnectionProperties'].find(has)
  if (has('spec') || has('nodes')) nodes.push(...nodesIn(has('spec') ? partOf(document, 'spec') : document))
  else if (has('steps') || stepsOf(document).length > 0) {
    const job = readJob(name, document, report)
    if (job) jobs.push(job)
  } else if (wrapper || has('url')) {
    const properties = wrapper ? objectIn(partOf(document, wrapper), report) : document
    const read = properties && report.check(access, properties)
    const given = textAt(document, 'name') || textAt(document, 'Name')
    // A workspace's list has the data sources of the writers too.
    const type = textAt(document, 'type') || textAt(document, 'Type') || 'restapi'
    if (read && /^restapi$/i.test(type)) dataSources.push({ ...read, name: given || name, isNamed: given !== '' })
  } else report.refuse(document.at(), 'This is not a DataWorks job, node or RestAPI data source.')
}

/** An object that may be written as one, or as text. */
export function objectIn(written: Written, report: Report): Written | undefined {
  const place = written.at()
  const read = typeof written.value === 'string' ? readInner(written.value, place) : written
  if ('value' in read && isObject(read.value)) return read
  const cause = 'fault' in read ? `: ${read.fault}` : ''
  return report.refuse(place, `"${place.path.at(-1)}" is not a JSON object${cause}.`)
}

/** A node holds its job, or has none and belongs to the job's file of the same name. */
function joinNodes({ jobs, nodes }: Bundle, report: Report): void {
  const loose = [...jobs]
  const empty: Node[] = []
  for (const node of nodes) {
    const content = partOf(node.written, 'script', 'content')
    const isSync = node.command === 'DI' || (node.command === '' && partOf(node.written, 'script').value !== undefined)
    if (isSync && !content.value) empty.push(node)
    const script = isSync && content.value ? objectIn(content, report) : undefined
    const job = script && readsRestApi(script) ? readJob(nameOfFile(`${node.name}.json`), script, report) : undefined
    if (job) jobs.push({ ...job, node })
    else if (script ? !readsRestApi(script) : !isSync && !/^(CONTROLLER_|VIRTUAL$)/.test(node.command))
      report.warn(node.written.at(), `The node "${node.name}" is no RestAPI job, and is left out.`)
  }
  for (const node of empty) {
    const names = [`${node.name}.json`, textAt(node.written, 'script', 'path')].map(nameOfFile)
    const isOnlyPair = loose.length === 1 && empty.length === 1
    const job = loose.find((job) => !job.node && (isOnlyPair || names.includes(job.name)))
    if (job) job.node = node
    else
      report.omit(node.written.at(), `The node "${node.name}" has no job.`, `Name its script too, as ${names[0]}.json.`)
  }
}
