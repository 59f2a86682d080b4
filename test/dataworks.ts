// Importing and running DataWorks files in tests.
import { expect } from 'vitest'
import { dataworks } from '../lib/importers/dataworks/importer'
import { importFiles } from '../lib/importers/import-files'
import type { ImportOptions } from '../lib/importers/importer'
import { printSource } from '../lib/importers/print'
import { formatProblem } from '../lib/model/errors'
import { parseSource } from '../lib/model/parse'
import { syncNamesOf } from '../lib/model/source-file'
import { type RunOptions, runSync } from '../lib/warehouse/run-sync'
import { type Seen, serve } from './api'
import { API } from './dataworks-files'
import { useWarehouse } from './warehouse'

type Files = Record<string, unknown>

const textOf = (file: unknown) => (typeof file === 'string' ? file : JSON.stringify(file, null, 2))

export async function convert(files: Files, options: ImportOptions = {}, url = API) {
  const inputs = Object.entries(files).map(([name, file]) => ({
    name: `${name}.json`,
    text: textOf(file).replaceAll(API, url),
  }))
  const { value, file, problems, omitted, warnings } = await importFiles(dataworks, inputs, options)
  const [errors, left, warned] = [problems, omitted, warnings].map((list) => list.map(formatProblem).join('\n'))
  return { file, printed: value ? printSource(value) : '', errors, omitted: left, warnings: warned }
}

/** Imports files against a server of their own. What is run is the source as `inlet import` prints it. */
export function useJobs() {
  const newSource = useWarehouse()
  return async (files: Files, handler: (request: Seen) => unknown, params: Record<string, string> = {}) => {
    const { name, pool, rows, sql } = await newSource()
    const api = await serve(handler)
    const imported = await convert(files, { params }, api.url)
    expect([imported.errors, imported.omitted]).toEqual(['', ''])
    const file = parseSource(imported.printed.replace(/^name: .*/, `name: ${name}\nretries: 0`), 'printed.yaml')
    async function run(options: Partial<RunOptions> = {}) {
      api.requests.length = 0
      const given = { secrets: imported.file?.secrets ?? {}, ...(!options.time && { date: '2023-01-04' }), ...options }
      for (const sync of syncNamesOf(file)) await runSync(pool, file, sync, given)
      return api.requests.toSorted((a, b) => (a.url + a.body).localeCompare(b.url + b.body))
    }
    return { ...imported, name, api, run, rows, sql }
  }
}
