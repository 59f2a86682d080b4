import { type ErrorCode, formatProblem, type Problem, toProblem } from '../model/errors'
import { paint, printable, printJson } from './terminal'

const BAD_INPUT: ErrorCode[] = ['usage', 'invalid_source', 'missing_secret']

/** Several problems at once, as a file may have. */
export class Problems extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems[0]?.message)
  }
}

/** Prints a problem and sets the exit status. */
export function printProblem(problem: Problem): void {
  const text = printable(formatProblem(problem)).replaceAll('\n', '\n  ')
  process.stderr.write(`${paint('red', 'Error:', process.stderr)} ${text}\n`)
  process.exitCode = Math.max(Number(process.exitCode ?? 0), BAD_INPUT.includes(problem.code) ? 2 : 1)
}

export function reportFailure(error: unknown, asJson: boolean): void {
  const problems = error instanceof Problems ? error.problems : [toProblem(error)]
  for (const problem of problems) printProblem(problem)
  if (asJson) printJson({ ok: false, problems })
}
