import { commonsFor } from '../destinations/tables-database'
import { previewSync } from '../engine/preview'
import { plural } from '../model/plural'
import { withCommons } from './commons'
import { type InputOptions, planJobs } from './inputs'
import { formatTable, paint, print, printJson, printWarnings } from './terminal'

export async function preview(
  names: string[],
  options: InputOptions & { rows: number; sideEffects?: boolean },
): Promise<void> {
  const syncs = []
  for (const { file, sync, inputs } of await planJobs(names, options)) {
    const result = await withCommons((commons) =>
      previewSync(
        file,
        sync,
        { ...inputs, commons: commonsFor(file, { ...inputs, commons }), sideEffects: options.sideEffects },
        { rows: options.rows },
      ),
    )
    syncs.push({ source: file.source.name, sync, ...result })
    printWarnings(result.warnings)
    if (options.json) continue
    if (result.tables.length === 0) print(`The sync "${sync}" loads no table.`)
    for (const { name, columns, rows } of result.tables) {
      const count = `${result.truncated ? 'the first ' : ''}${plural(rows.length, 'row')}`
      print(`${paint('bold', `${file.source.name}.${name}`)} (${count}, nothing written)`)
      const headers = [columns.map(({ name }) => name), columns.map(({ type, key }) => (key ? `${type}, key` : type))]
      print(`${formatTable(headers, rows, true)}\n`)
    }
  }
  if (options.json) printJson({ ok: true, syncs })
}
