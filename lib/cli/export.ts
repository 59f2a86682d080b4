import { createWriteStream } from 'node:fs'
import { lstat, rename, rm } from 'node:fs/promises'
import { basename, dirname, extname, join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { InletError, messageOf } from '../model/errors'
import { plural } from '../model/plural'
import { exportTable } from '../warehouse/export/export-table'
import type { ExportFormat } from '../warehouse/export/formats'
import { findRelation } from '../warehouse/export/relation'
import { withTablesOf } from './tables-database'
import { print, printable } from './terminal'

type Format = ExportFormat | 'rsd'

const BY_EXTENSION: Record<string, Format> = {
  '.rsd': 'rsd',
  '.ndjson': 'ndjson',
  '.jsonl': 'ndjson',
  '.parquet': 'parquet',
}

interface ExportOptions {
  format?: Format
  sync?: string
  output?: string
  source?: string
  param?: string[]
}

export async function exportCommand(label: string, options: ExportOptions): Promise<void> {
  const { output } = options
  const format = options.format ?? BY_EXTENSION[extname(output ?? '').toLowerCase()] ?? 'csv'
  if (format === 'parquet' && output === undefined && process.stdout.isTTY)
    throw new InletError({ code: 'usage', message: 'Parquet is not text for a terminal.', fix: 'Add --output FILE.' })
  const { rows, stream } =
    format === 'rsd'
      ? { rows: undefined, stream: Readable.from(await (await import('./export-rsd')).rsdOf(label, options)) }
      : await withTablesOf(options, async (pool) => exportTable(pool, await findRelation(pool, label), format))
  if (output === undefined) return pipeline(stream, process.stdout, { end: false })
  await save(stream, output).catch((error) => {
    if (error instanceof InletError) throw error
    const message = `${output} cannot be written: ${messageOf(error)}.`
    throw new InletError({ code: 'files', message, fix: 'Check that its folder exists, and its disk has room.' })
  })
  print(printable(`${rows === undefined ? 'RSD' : plural(rows, 'row')} written to ${output}`))
}

/** A file is replaced only by a whole one. A pipe, a device or a link is written through. */
async function save(stream: Readable, path: string): Promise<void> {
  const existing = await lstat(path).catch(() => undefined)
  if (existing && !existing.isFile()) return pipeline(stream, createWriteStream(path))
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}.part`)
  try {
    await pipeline(stream, createWriteStream(draft, { flags: 'wx', mode: existing?.mode }))
    await rename(draft, path)
  } finally {
    await rm(draft, { force: true })
  }
}
