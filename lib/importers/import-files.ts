import { InletError, type Problem } from '../model/errors'
import { checkSourceValue } from '../model/parse'
import type { SourceFile } from '../model/source-file'
import type { Conversion, Finding, Importer, ImportOptions, InputFile } from './importer'
import { refuseSize } from './limits'
import { trace } from './origins'

export interface Imported extends Pick<Conversion, 'choices' | 'hints'> {
  /** The source as plain data, to print. Present if there are no problems. */
  value?: unknown
  /** The same, checked and ready to run. Its errors name the lines of the original files. */
  file?: SourceFile
  problems: Problem[]
  omitted: Problem[]
  warnings: Problem[]
}

export async function importFiles(
  importer: Importer,
  files: InputFile[],
  options: ImportOptions = {},
): Promise<Imported> {
  checkLimits(files, options)
  const { source, findings, builtInParams, secrets, choices, hints } = await importer.convert(files, options)
  if (options.endpoints && !choices && findings.every(({ kind }) => kind !== 'error'))
    throw new InletError({ code: 'usage', message: 'Only an OpenAPI description has endpoints to choose from.' })
  const [problems, omitted, warnings] = [
    problemsOf(findings, 'error'),
    problemsOf(findings, 'omitted'),
    problemsOf(findings, 'warning'),
  ]
  if (problems.length > 0) return { problems, omitted, warnings, choices }
  const { value, locate } = trace(source, files[0]?.name ?? '')
  const { file, problems: broken } = checkSourceValue(value, locate)
  return {
    ...(file && { value, file: { ...file, secrets, builtInParams } }),
    problems: broken,
    omitted,
    warnings,
    choices,
    hints,
  }
}

function checkLimits(files: InputFile[], { url }: ImportOptions): void {
  const refusal = refuseSize(files.map(({ text }) => text.length))
  if (refusal) throw new InletError(refusal)
  if (url === undefined || /^https?:\/\/[^\s/]\S*$|\{\{/i.test(url)) return
  throw new InletError({
    code: 'usage',
    message: 'The base URL is not a URL.',
    fix: 'Write it as https://api.example.com/v1.',
  })
}

/** A part that is converted more than once, such as a shared setting, is reported once. */
function problemsOf(findings: Finding[], wanted: Finding['kind']): Problem[] {
  const distinct = new Map<string, Problem>()
  for (const { kind, ...finding } of findings) {
    const key = JSON.stringify([finding.place.file, finding.place.line, finding.message])
    if (kind === wanted) distinct.set(key, { code: 'invalid_source', ...finding })
  }
  return [...distinct.values()]
}
