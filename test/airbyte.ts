import { stringify } from 'yaml'
import { airbyte } from '../lib/importers/airbyte/importer'
import { importFiles } from '../lib/importers/import-files'
import { printSource } from '../lib/importers/print'
import { formatProblem } from '../lib/model/errors'
import { parseSource } from '../lib/model/parse'
import { type Seen, serve } from './api'
import { runInMemory } from './engine'

export const NOW = new Date('2024-03-10T03:04:05Z')

export const option = (name: string, into = 'request_parameter') => ({
  type: 'RequestOption',
  inject_into: into,
  field_name: name,
})

export const paginator = (strategy: object, token: object, more = {}) => ({
  paginator: { type: 'DefaultPaginator', pagination_strategy: strategy, page_token_option: token, ...more },
})

export const addFields = (fields: Record<string, string>) => ({
  type: 'AddFields',
  fields: Object.entries(fields).map(([path, value]) => ({ path: path.split('.'), value })),
})

export const substream = (...parents: object[]) => ({
  type: 'SubstreamPartitionRouter',
  parent_stream_configs: parents.map((parent) => ({ parent_key: 'id', ...parent })),
})

interface StreamParts {
  requester?: object
  retriever?: object
  selector?: object
  [key: string]: unknown
}

/** A stream at `/NAME` whose records are under `data`. */
export function stream(name: string, { requester, retriever, selector, ...rest }: StreamParts = {}) {
  return {
    type: 'DeclarativeStream',
    name,
    retriever: {
      type: 'SimpleRetriever',
      requester: { type: 'HttpRequester', url_base: 'https://api.example.com/v1', path: `/${name}`, ...requester },
      record_selector: { extractor: { type: 'DpathExtractor', field_path: ['data'] }, ...selector },
      ...retriever,
    },
    ...rest,
  }
}

export function manifest(streams: object[], properties = {}, required: string[] = []) {
  const spec = { type: 'Spec', connection_specification: { type: 'object', required, properties } }
  return stringify({ version: '6.0.0', type: 'DeclarativeSource', streams, spec }, { aliasDuplicateObjects: false })
}

export async function convert(text: string, url?: string) {
  const imported = await importFiles(airbyte, [{ name: 'shop.yaml', text }], { url })
  return { ...imported, printed: imported.value ? printSource(imported.value) : '' }
}

/** Imports a manifest for a local server, and gives the source as `inlet import` prints it. */
export async function importFor(handler: (request: Seen) => unknown, text: string) {
  const api = await serve(handler)
  const { printed, problems, omitted, warnings, file } = await convert(text, `${api.url}/v1`)
  const [fault] = [...problems, ...omitted]
  if (fault) throw new Error(formatProblem(fault))
  return { api, printed, warnings, written: file?.secrets, file: parseSource(printed, 'printed.yaml') }
}

/** Runs every sync of an imported manifest once, with no database. */
export async function runManifest(handler: (request: Seen) => unknown, streams: object[] | string, inputs = {}) {
  const imported = await importFor(handler, typeof streams === 'string' ? streams : manifest(streams))
  const { file, api, written } = imported
  const tables: Awaited<ReturnType<typeof runInMemory>>['tables'] = {}
  for (const sync of Object.values(file.source.syncs)) {
    const one = { ...file, source: { ...file.source, syncs: { main: sync } } }
    Object.assign(tables, (await runInMemory(one, { time: NOW, secrets: { ...written }, ...inputs })).tables)
  }
  const ids = (table: string) => tables[table]?.map(({ id }) => Number(id))
  return {
    ...imported,
    tables,
    ids,
    requests: api.requests,
    urls: api.requests.map(({ url }) => decodeURIComponent(url)),
  }
}
