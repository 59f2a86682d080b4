import { type Review, reviewImport } from '../builder/review-import'
import { formatProblem, InletError } from '../model/errors'
import { Problems, printProblem } from './failure'
import { variableOf } from './inputs'
import { type FileOptions, importOptionsOf, readFiles } from './source-files'
import { formatTable, print, printWarnings } from './terminal'

/** Prints another tool's files as one source file. */
export async function importCommand(names: string[], options: FileOptions & { list?: boolean }): Promise<void> {
  const review = await reviewImport(await readFiles(names), importOptionsOf(options))
  if (options.list) return listEndpoints(review)
  const { source, problems, omitted, warnings } = review
  printWarnings(warnings.map(formatProblem))
  if (!source) throw new Problems([...problems, ...omitted])
  process.stdout.write(source.text)
  printWarnings([
    ...Object.keys(source.secrets).map(
      (name) => `A credential that was written out is now secrets.${name}. Give its value as ${variableOf(name)}.`,
    ),
    ...source.needs.params.map(
      ({ name }) => `The parameter "${name}" has no value, so a run needs --param ${name}=VALUE.`,
    ),
  ])
  for (const problem of omitted) printProblem(problem)
}

function listEndpoints({ choices, problems }: Review): void {
  if (!choices?.length && problems.length > 0) throw new Problems(problems)
  if (!choices) throw new InletError({ code: 'usage', message: 'Only an OpenAPI description has endpoints to list.' })
  const rows = choices.map(({ chosen, id, table, notes, parent }) => [
    chosen ? '*' : '',
    id,
    table,
    [...notes, ...(parent ? [`for each of ${parent}`] : [])].join('; '),
  ])
  print(formatTable([['', 'Endpoint', 'Table', 'Gives']], rows, false))
}
