import { curl } from './curl/importer'
import type { Importer, InputFile } from './importer'
import { magritte } from './magritte/importer'

const IMPORTERS: Record<string, Importer> = { curl, magritte }

export const FORMAT_NAMES = Object.keys(IMPORTERS)

/** Undefined for Inlet's own files. */
export function importerOf(file: InputFile): Importer | undefined {
  if (/^\ufeff?["']?syncs["']?:/m.test(file.text)) return undefined
  return Object.values(IMPORTERS).find((importer) => importer.recognises(file))
}
