import { importFiles } from '../importers/import-files'
import type { ImportOptions } from '../importers/importer'
import { printSource } from '../importers/print'
import { FORMAT_NAMES, importerOf } from '../importers/registry'
import { formatProblem, InletError } from '../model/errors'
import { Problems, printProblem } from './failure'
import { variableOf } from './inputs'
import { readFiles } from './source-files'
import { printWarnings } from './terminal'

/** Prints another tool's files as one source file. */
export async function importCommand(names: string[], options: ImportOptions): Promise<void> {
  const files = await readFiles(names)
  const importer = files[0] && importerOf(files[0])
  const stranger = importer ? files.find((file) => importerOf(file) !== importer) : files[0]
  if (!importer || stranger) {
    const message = importer
      ? `${stranger?.name} is not in the format of ${names[0]}.`
      : `${names[0]} is not in a format that can be imported.`
    throw new InletError({
      code: 'usage',
      message,
      fix: `Name the files of one source, in one of: ${FORMAT_NAMES.join(', ')}.`,
    })
  }
  const { value, file, problems, omitted, warnings } = await importFiles(importer, files, options)
  printWarnings(warnings.map(formatProblem))
  if (!file) throw new Problems([...problems, ...omitted])
  process.stdout.write(printSource(value))
  printWarnings(
    Object.keys(file.secrets ?? {}).map(
      (name) => `A credential that was written out is now secrets.${name}. Give its value as ${variableOf(name)}.`,
    ),
  )
  for (const problem of omitted) printProblem(problem)
}
