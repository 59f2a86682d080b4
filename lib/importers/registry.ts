import { airbyte } from './airbyte/importer'
import { curl } from './curl/importer'
import { dataworks } from './dataworks/importer'
import type { Importer, InputFile } from './importer'
import { magritte } from './magritte/importer'
import { openapi } from './openapi/importer'
import { rsd } from './rsd/importer'
import { hasTopKey } from './top-keys'

// A file can quote another format, as a command's body may be a job. So the first importer that recognises a file has
// it, and those whose sign is the shape of the whole file come before those that look for a word.
const IMPORTERS = { curl, openapi, airbyte, magritte, rsd, dataworks } satisfies Record<string, Importer>

type Format = keyof typeof IMPORTERS

export const TITLES = {
  openapi: 'OpenAPI',
  airbyte: 'Airbyte manifest',
  rsd: 'Matillion RSD',
  dataworks: 'DataWorks job',
  magritte: 'magritte YAML',
  curl: 'cURL command',
  inlet: 'Inlet source',
}

/** Undefined for Inlet's own files. */
export function formatOf(file: InputFile): Format | undefined {
  if (!curl.recognises(file) && hasTopKey(file.text, 'syncs')) return undefined
  return (Object.keys(IMPORTERS) as Format[]).find((format) => IMPORTERS[format].recognises(file))
}

export function importerOf(file: InputFile): Importer | undefined {
  const format = formatOf(file)
  return format && IMPORTERS[format]
}
