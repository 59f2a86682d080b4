import { exportRsd, tableToDescribe } from '../importers/rsd/export/export-rsd'
import { findIfLoaded } from '../jobs/loaded-table'
import { InletError } from '../model/errors'
import type { Environment } from '../model/schema/environment'
import { type SourceFile, syncNamesOf } from '../model/source-file'
import { Problems } from './failure'
import { readSources } from './source-files'
import { withTablesOf } from './tables-database'
import { printWarnings } from './terminal'

/** A sync of a source file, as the text of an RSD file. */
export async function rsdOf(
  source: string,
  options: { sync?: string; env?: Environment; param?: string[] },
): Promise<string> {
  const [file] = (await readSources([source], { env: options.env })) as [SourceFile]
  const syncs = syncNamesOf(file)
  const sync = options.sync ?? (syncs.length === 1 ? syncs[0] : undefined)
  if (sync === undefined)
    throw new InletError({
      code: 'usage',
      message: 'An RSD file holds one sync.',
      fix: `Add --sync with one of: ${syncs.join(', ')}.`,
    })
  const table = tableToDescribe(file, sync)
  const loaded =
    table === undefined
      ? undefined
      : await withTablesOf({ ...options, source }, (pool) => findIfLoaded(pool, file.source.name, table))
  const { rsd, problems, notes } = exportRsd(file, sync, loaded)
  if (!rsd) throw new Problems(problems)
  printWarnings(notes)
  return rsd.text
}
