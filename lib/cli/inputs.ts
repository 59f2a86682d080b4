import { readFile } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { checkInputs, type Inputs } from '../engine/context'
import { temporalTypeOf } from '../engine/shape/temporal'
import { isSchedulingParameter } from '../importers/dataworks/parameter-line'
import { isNumeric, JSON_NUMBER, numberFromText } from '../json/exact'
import type { Json } from '../json/value'
import { usageError } from '../model/errors'
import { DESTINATION, type Part, usesOf } from '../model/names'
import { suggest } from '../model/nearest'
import { type SourceFile, syncNamesOf } from '../model/source-file'
import { type FileOptions, paramsOf, readSources } from './source-files'
import { printWarnings } from './terminal'

export interface InputOptions extends FileOptions {
  sync?: string
  date?: string
  time?: string
  json?: boolean
}

export type CommandInputs = Omit<Inputs, 'commons'>

export interface Job {
  file: SourceFile
  sync: string
  inputs: CommandInputs
}

export const variableOf = (secret: string) => `INLET_SECRET_${secret.toUpperCase().replace(/\W/g, '_')}`

/** The syncs that a command names, in file order. Whatever any of them lacks is found before the first is run. */
export async function planJobs(names: string[], options: InputOptions): Promise<Job[]> {
  const files = await readSources(names, options)
  const all = files.flatMap((file) => syncNamesOf(file).map((sync) => ({ file, sync })))
  const chosen = all.filter(({ sync }) => options.sync === undefined || sync === options.sync)
  if (all.length === 0) throw usageError('There is no sync to run.', 'Add one under "syncs".')
  if (chosen.length === 0)
    throw usageError(
      `There is no sync "${options.sync}".`,
      suggest(
        `${options.sync}`,
        all.map(({ sync }) => sync),
      ),
    )
  checkParamNames(files, options)

  const signal = signalOfInterrupt()
  const jobs = chosen.map(({ file, sync }) => ({
    file,
    sync,
    inputs: { ...inputsFor(file, { sync }, options), signal },
  }))
  for (const { file, sync, inputs } of jobs) checkInputs(file, { sync }, inputs)
  return jobs
}

export function inputsFor(
  { source, locate, secrets: written, builtInParams = [] }: SourceFile,
  part: Part,
  options: InputOptions,
): CommandInputs {
  const secrets: Record<string, string> = {}
  for (const { root, member } of [...usesOf(source, part), ...usesOf(source, DESTINATION)]) {
    const value = root === 'secrets' && member !== undefined ? process.env[variableOf(member)] : undefined
    if (member !== undefined && value !== undefined) secrets[member] = value
  }
  const defaults = { ...source.params, ...('sync' in part && source.syncs[part.sync]?.params) }
  const given = paramsOf(options).filter(([name]) => !builtInParams.includes(name))
  const params = Object.fromEntries(given.map(([name, text]) => [name, typedLike(defaults[name], text)]))
  if (options.date !== undefined && temporalTypeOf(options.date) !== 'date') {
    throw usageError(`--date ${options.date} is not a date.`, 'Write it as 2024-01-31.')
  }
  if (
    options.time !== undefined &&
    (temporalTypeOf(options.time) !== 'timestamptz' || Number.isNaN(Date.parse(options.time)))
  )
    throw usageError(`--time ${options.time} is not a time with an offset.`, 'Write it as 2024-01-31T06:00+08:00.')
  if (options.time !== undefined && options.date !== undefined)
    throw usageError('--time sets the date too.', 'Give one of --time and --date.')
  return {
    secrets: { ...secrets, ...written },
    params,
    date: options.date,
    time: options.time === undefined ? undefined : new Date(options.time),
    readFile: (path) => readFile(resolve(dirname(locate().file), path)),
    baseFolder: resolve(dirname(locate().file)),
    howToSetSecret: (name) => `Set the environment variable ${variableOf(name)}.`,
  }
}

/** A mistyped name would otherwise leave the default in force without a word. */
export function checkParamNames(files: SourceFile[], options: InputOptions): void {
  const known = files.flatMap(({ source, builtInParams = [] }) => [
    ...builtInParams,
    ...[source, ...Object.values(source.syncs)].flatMap(({ params }) => Object.keys(params)),
    ...usesOf(source).flatMap(({ root, member }) => (root === 'params' && member) || []),
  ])
  for (const [name, text] of paramsOf(options)) {
    if (!known.includes(name)) throw usageError(`There is no parameter "${name}".`, suggest(name, [...new Set(known)]))
    if (isSchedulingParameter(text) && !files.some(({ builtInParams }) => builtInParams?.includes(name)))
      printWarnings([
        `--param ${name} is sent as it is. For DataWorks's dates, give it to the job, or to inlet import.`,
      ])
  }
}

/** A value from the command line is text, unless it replaces a number, a flag or a list. */
function typedLike(original: Json | undefined, text: string): Json {
  if (isNumeric(original) && JSON_NUMBER.test(text)) return numberFromText(text)
  if (typeof original === 'boolean' && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true'
  return Array.isArray(original)
    ? text
        .split(',')
        .filter(Boolean)
        .map((item) => typedLike(original[0], item))
    : text
}

/** The first Ctrl-C cancels and cleans up. A second ends the process at once. */
export function signalOfInterrupt(): AbortSignal {
  const controller = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => controller.abort())
  return controller.signal
}
