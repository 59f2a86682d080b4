import { stringify } from 'yaml'
import { importFiles } from '../lib/importers/import-files'
import type { ImportOptions } from '../lib/importers/importer'
import { openapi } from '../lib/importers/openapi/importer'
import { printSource } from '../lib/importers/print'
import { formatProblem } from '../lib/model/errors'
import { parseSource } from '../lib/model/parse'

export const text = { type: 'string' }
export const whole = { type: 'integer' }
export const object = (properties: object, more = {}) => ({ type: 'object', properties, ...more })
export const listOf = (items: object) => ({ type: 'array', items })
export const thing = object({ id: whole, name: text })
export const param = (name: string, schema: object = text, more = {}) => ({ name, in: 'query', schema, ...more })

export const answers = (schema: object, parameters: object[] = [], response = {}) => ({
  parameters,
  responses: { 200: { description: 'Found', content: { 'application/json': { schema } }, ...response } },
})
export const get = (...args: Parameters<typeof answers>) => ({ get: answers(...args) })

export const describeApi = (paths: object, more = {}) => ({
  openapi: '3.0.3',
  info: { title: 'Shop' },
  servers: [{ url: 'https://api.shop.test/v1' }],
  paths,
  ...more,
})

/** Converts a description, given as text or as data. `source` is what the printed file reads back as. */
export async function imported(description: object | string, options: ImportOptions = {}) {
  const written =
    typeof description === 'string' ? description : stringify(description, { aliasDuplicateObjects: false })
  const { value, file, problems, omitted, warnings, choices } = await importFiles(
    openapi,
    [{ name: 'shop.yaml', text: written }],
    options,
  )
  return {
    source: value,
    file: file && parseSource(printSource(value), 'printed.yaml'),
    choices,
    problems: problems.map(formatProblem),
    omitted: omitted.map(formatProblem),
    warnings: warnings.map(formatProblem),
  }
}
