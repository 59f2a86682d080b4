import { openDatabase } from '../database/open'
import { runToDestination } from '../destinations/run'
import { type Problem, toProblem } from '../model/errors'
import { plural } from '../model/plural'
import { formatDuration } from '../model/syntax/duration'
import type { RunOptions, RunSummary } from '../warehouse/run-sync'
import { printProblem } from './failure'
import { type InputOptions, type Job, planJobs } from './inputs'
import { ProgressLine } from './progress'
import { paint, print, printable, printJson, printWarnings } from './terminal'

type Result = { source: string; date?: string; time?: string } & (
  | ({ ok: true } & RunSummary)
  | { ok: false; sync: string; problem: Problem }
)

export type RunFlags = Pick<RunOptions, 'full' | 'files' | 'savesState'> & { json?: boolean }

export async function run(names: string[], options: InputOptions & RunFlags): Promise<void> {
  await runJobs(await planJobs(names, options), options)
}

/** A sync that fails does not stop the next: each is whole by itself. */
export async function runJobs(jobs: Job[], options: RunFlags): Promise<void> {
  const database = await openDatabase()
  const results: Result[] = []
  try {
    for (const { file, sync, inputs } of jobs) {
      if (inputs.signal?.aborted) break
      const subject = { source: file.source.name, sync, date: inputs.date, time: inputs.time?.toISOString() }
      const line = new ProgressLine(labelOf(subject))
      const result = await runToDestination(database.pool, file, sync, {
        ...inputs,
        full: options.full,
        files: options.files,
        savesState: options.savesState,
        onProgress: (progress) => line.update(progress),
      }).then(
        (summary): Result => ({ ok: true, ...subject, ...summary }),
        (error): Result => ({ ok: false, ...subject, problem: toProblem(error) }),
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

function labelOf({ source, sync, date, time }: Pick<Result, 'source' | 'sync' | 'date' | 'time'>): string {
  return `${source} › ${sync}${date || time ? ` for ${date ?? time}` : ''}`
}

function describe(result: Result): string {
  const label = printable(labelOf(result))
  if (!result.ok && result.problem.code === 'delivery')
    return `${paint('red', '✗')} ${label} loaded its tables, and failed to write their files.`
  if (!result.ok) return `${paint('red', '✗')} ${label} failed. Its tables are as they were.`
  const retries = result.retries > 0 ? ` (${plural(result.retries, 'retry', 'retries')})` : ''
  const { files } = result
  const details = [
    ...(result.resumedRows === undefined
      ? []
      : [`resumed from the last run's checkpoint, at ${plural(result.resumedRows, 'row')}`]),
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
    ...(result.deliveries ?? []).map(
      ({ what, written, removed, location }) =>
        `${plural(written, `${what} file`)} written${removed > 0 ? ` and ${removed} removed` : ''} in ${location}`,
    ),
    ...result.walks.map(({ call, pages, stopped }) => `${call}: ${plural(pages, 'page')}; stopped because ${stopped}`),
  ]
  const head = `${plural(result.rows, 'row')}, ${plural(result.requests, 'request')}${retries}, ${formatDuration(result.milliseconds)}`
  return [
    `${paint('green', '✓')} ${label}: ${head}`,
    ...details.map((line) => paint('dim', `  ${printable(line)}`)),
  ].join('\n')
}
