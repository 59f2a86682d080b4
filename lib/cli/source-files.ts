import { readFile } from 'node:fs/promises'
import { fileOf } from '../importers/file-of'
import type { Importer, ImportOptions, InputFile } from '../importers/importer'
import { importerOf } from '../importers/registry'
import { inEnvironment } from '../model/environments'
import { formatProblem, InletError, messageOf, type Problem } from '../model/errors'
import { type Checked, checkSource } from '../model/parse'
import type { Environment } from '../model/schema/environment'
import type { SourceFile } from '../model/source-file'
import { Problems } from './failure'
import { printWarnings } from './terminal'

export interface FileOptions {
  env?: Environment
  url?: string
  endpoint?: string[]
  param?: string[]
}

export function paramsOf({ param = [] }: FileOptions): [string, string][] {
  return param.map((pair) => {
    const [, name, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? []
    if (name !== undefined && text !== undefined) return [name, text]
    const message = `--param ${pair} has no value.`
    throw new InletError({ code: 'usage', message, fix: 'Write it as --param NAME=VALUE.' })
  })
}

export function importOptionsOf(options: FileOptions): ImportOptions {
  return { url: options.url, endpoints: options.endpoint, params: Object.fromEntries(paramsOf(options)) }
}

async function readText(name: string): Promise<string> {
  const bytes = await readFile(name).catch((error) => {
    const reason =
      { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[error.code as string] ?? messageOf(error)
    throw new InletError({ code: 'usage', message: `Cannot read ${name}: ${reason}.`, fix: 'Check the path.' })
  })
  return fileOf(name, bytes).text
}

export async function readFiles(names: string[]): Promise<InputFile[]> {
  const files: InputFile[] = []
  for (const name of names) files.push({ name, text: await readText(name) })
  return files
}

/** Reads and checks every file before anything is run. The files of another tool make one source together. */
export async function readSources(names: string[], options: FileOptions = {}): Promise<SourceFile[]> {
  const sources: SourceFile[] = []
  const problems: Problem[] = []
  const files = (await readFiles(names)).map((file) => ({ file, importer: importerOf(file) }))
  const unused = (['url', 'endpoint'] as const).find((name) => options[name] !== undefined)
  if (unused && !files.some(({ importer }) => importer))
    throw new InletError({
      code: 'usage',
      message: `--${unused} is for another tool's files.`,
      fix: 'Edit the source file instead.',
    })
  for (const { file, importer } of files) {
    const group = files.filter((other) => other.importer === importer).map((other) => other.file)
    if (importer && group[0] !== file) continue
    const checked = importer ? await convert(importer, group, options) : checkSource(file.text, file.name)
    if (checked.file) sources.push(checked.file)
    problems.push(...checked.problems)
  }
  if (problems.length > 0) throw new Problems(problems)
  return sources.map((file) =>
    inEnvironment(file, options.env ?? (file.source.environments ? 'development' : 'production')),
  )
}

/** What could not be carried over would make the data differ, so it is a problem here. */
async function convert(importer: Importer, files: InputFile[], options: FileOptions): Promise<Checked> {
  const { importFiles } = await import('../importers/import-files')
  const { file, problems, omitted, warnings } = await importFiles(importer, files, importOptionsOf(options))
  printWarnings(warnings.map(formatProblem))
  return { file, problems: [...problems, ...omitted] }
}
