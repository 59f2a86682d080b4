import { openDatabase } from '../database/open'
import { type Problem, toProblem } from '../model/errors'
import { formatDuration } from '../model/syntax/duration'
import { type RunSummary, runSync } from '../warehouse/run-sync'
import { printProblem } from './failure'
import { type InputOptions, planJobs } from './inputs'
import { ProgressLine } from './progress'
import { paint, plural, print, printable, printJson, printWarnings } from './terminal'

type Result = { source: string } & (({ ok: true } & RunSummary) | { ok: false; sync: string; problem: Problem })

/** A sync that fails does not stop the next: each is whole by itself. */
export async function run(names: string[], options: InputOptions & { full?: boolean; files?: string }): Promise<void> {
  const jobs = await planJobs(names, options)
  const database = await openDatabase()
  const results: Result[] = []
  try {
    for (const { file, sync, inputs } of jobs) {
      if (inputs.signal?.aborted) break
      const source = file.source.name
      const line = new ProgressLine(`${source} › ${sync}`)
      const result = await runSync(database.pool, file, sync, {
        ...inputs,
        full: options.full,
        files: options.files,
        onProgress: (progress) => line.update(progress),
      }).then(
        (summary): Result => ({ ok: true, source, ...summary }),
        (error): Result => ({ ok: false, source, sync, problem: toProblem(error) }),
      )
      line.clear()
      results.push(result)
      if (result.ok) printWarnings(result.warnings)
      else printProblem(result.problem)
      if (result.ok && result.files?.delivered === false) process.exitCode = 1
      if (!options.json) print(describe(result))
    }
  } finally {
    await database.close()
  }
  if (options.json) printJson({ ok: results.every(({ ok }) => ok), syncs: results })
}

function describe(result: Result): string {
  const label = printable(`${result.source} › ${result.sync}`)
  if (!result.ok) return `${paint('red', '✗')} ${label} failed. Its tables are as they were.`
  const retries = result.retries > 0 ? ` (${plural(result.retries, 'retry', 'retries')})` : ''
  const { files } = result
  const details = [
    ...result.tables.map(({ name, rows, write, deleted, schemaChanges }) =>
      [
        `${name}: ${plural(rows, 'row')}, by ${write}`,
        ...(deleted > 0 ? [`${deleted} deleted`] : []),
        ...schemaChanges,
      ].join('; '),
    ),
    ...(files
      ? [`${plural(files.count, 'file')} ${files.delivered ? 'in' : 'still to be moved to'} ${files.folder}`]
      : []),
    ...result.walks.map(({ call, pages, stopped }) => `${call}: ${plural(pages, 'page')}; stopped because ${stopped}`),
  ]
  const head = `${plural(result.rows, 'row')}, ${plural(result.requests, 'request')}${retries}, ${formatDuration(result.milliseconds)}`
  return [
    `${paint('green', '✓')} ${label}: ${head}`,
    ...details.map((line) => paint('dim', `  ${printable(line)}`)),
  ].join('\n')
}
