import type { Problem } from '../model/errors'
import { checkSourceValue } from '../model/parse'
import type { SourceFile } from '../model/source-file'
import type { Finding, Importer, ImportOptions, InputFile } from './importer'
import { trace } from './origins'

export interface Imported {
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
  const { source, findings, secrets } = await importer.convert(files, options)
  const [problems, omitted, warnings] = [
    problemsOf(findings, 'error'),
    problemsOf(findings, 'omitted'),
    problemsOf(findings, 'warning'),
  ]
  if (problems.length > 0) return { problems, omitted, warnings }
  const { value, locate } = trace(source, files[0]?.name ?? '')
  const { file, problems: broken } = checkSourceValue(value, locate)
  return { ...(file && { value, file: { ...file, secrets } }), problems: broken, omitted, warnings }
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
