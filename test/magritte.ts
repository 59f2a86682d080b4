import { expect } from 'vitest'
import { stringify } from 'yaml'
import { Context } from '../lib/engine/context'
import { runCalls } from '../lib/engine/run-calls'
import type { RawFile, Sink } from '../lib/engine/sink'
import { importFiles } from '../lib/importers/import-files'
import { magritte } from '../lib/importers/magritte/importer'
import { printSource } from '../lib/importers/print'
import type { JsonObject } from '../lib/json/value'
import { formatProblem, InletError } from '../lib/model/errors'
import { parseSource } from '../lib/model/parse'
import type { SourceFile } from '../lib/model/source-file'
import { type Seen, serve } from './api'
import { memoryCommons } from './commons'

const NOW = new Date('2024-03-10T03:00:00Z')
const SECRETS = { user: 'mira', pass: 'p"w&d', api_key: 'key-123456' }

export const get = (path: string, more = {}) => ({ type: 'magritte-rest-call', method: 'GET', path, ...more })
export const post = (path: string, more = {}) => get(path, { method: 'POST', ...more })
export const extractor = (kind: string, more: object) => ({ type: `magritte-rest-${kind}-extractor`, ...more })
export const condition = (kind: string, more: object) => ({ type: `magritte-rest-${kind}-condition`, ...more })
export const json = (assign: object, more = {}) => ({ type: 'json', assign, ...more })

export const apiText = (url: string, api = {}, others = {}) =>
  stringify({ type: 'magritte-rest-v2', sourceMap: { shop: { type: 'magritte-rest', url, ...api }, ...others } })
export const syncText = (restCalls: object[], sync = {}) =>
  stringify(
    { type: 'rest-source-adapter2', outputFileType: 'json', ...sync, restCalls },
    { aliasDuplicateObjects: false },
  )

export function convert(api: string, sync: string) {
  return importFiles(magritte, [
    { name: 'api.yaml', text: api },
    { name: 'sync.yaml', text: sync },
  ])
}

interface Options {
  /** Added to the URL of the source. */
  base?: string
  api?: object
  others?: object
  sync?: object
  saved?: JsonObject
}

/** Runs a source and a sync as they are, and again as `inlet import` prints them. The two must do the same. */
export async function runBoth(handler: (request: Seen) => unknown, calls: object[] | string, options: Options = {}) {
  const api = await serve(handler)
  const sync = typeof calls === 'string' ? calls : syncText(calls, options.sync)
  const imported = await convert(apiText(api.url + (options.base ?? ''), options.api, options.others), sync)
  if (!imported.file) throw new InletError(imported.problems[0] ?? { code: 'internal', message: 'No problem.' })
  const printed = printSource(imported.value)
  async function run(file: SourceFile) {
    api.requests.length = 0
    const result = await runOnce(file, { ...SECRETS, ...imported.file?.secrets }, options.saved)
    const sent = api.requests.map(({ method, url, body, headers }) => JSON.stringify([method, url, body, headers]))
    return { ...result, sent: sent.sort() }
  }
  const original = await run(imported.file)
  expect(await run(parseSource(printed, 'printed.yaml'))).toEqual(original)
  const urls = api.requests.map(({ url }) => url)
  return { ...original, api, requests: api.requests, urls, printed, warnings: imported.warnings.map(formatProblem) }
}

async function runOnce(file: SourceFile, secrets: Record<string, string>, saved?: JsonObject) {
  const context = new Context(file, { sync: 'sync' }, { secrets, commons: memoryCommons(), time: NOW })
  const [names, bodies]: [string[], string[]] = [[], []]
  const keepFile = async ({ name, body }: RawFile) => {
    names.push(name)
    bodies.push(body.bytes.toString())
  }
  const state = await context.guard(() => runCalls(context, 'sync', { keepFile } as Sink, saved))
  return { names, bodies, state }
}

/** The values that some extractors leave in the variables named, after one response. */
export async function extracted(response: unknown, extractors: object[], names: string[], initialStateVars = {}) {
  const incrementalStateVars = Object.fromEntries(names.map((name) => [name, null]))
  const sync = { incrementalStateVars, initialStateVars }
  const { state } = await runBoth(() => response, [get('/', { extractor: extractors })], { sync })
  return Object.values(state)
}
