import { readFile } from 'node:fs/promises'
import { decodeText } from '../engine/decode/text'
import { InletError, messageOf, type Problem } from '../model/errors'
import { checkSource } from '../model/parse'
import type { SourceFile } from '../model/source-file'
import { Problems } from './failure'

export async function readText(name: string): Promise<string> {
  const bytes = await readFile(name).catch((error) => {
    const reason =
      { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[error.code as string] ?? messageOf(error)
    throw new InletError({ code: 'usage', message: `Cannot read ${name}: ${reason}.`, fix: 'Check the path.' })
  })
  try {
    return decodeText(bytes, 'utf-8')
  } catch {
    throw new InletError({
      code: 'invalid_source',
      message: `${name} is not UTF-8 text.`,
      fix: 'Save it with the encoding UTF-8.',
    })
  }
}

/** Reads and checks every file before anything is run. */
export async function readSources(names: string[]): Promise<SourceFile[]> {
  const files: SourceFile[] = []
  const problems: Problem[] = []
  for (const name of names) {
    const checked = checkSource(await readText(name), name)
    if (checked.file) files.push(checked.file)
    problems.push(...checked.problems)
  }
  if (problems.length > 0) throw new Problems(problems)
  return files
}
