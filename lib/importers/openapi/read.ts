import { parseJson } from '../../json/parse'
import type { Json } from '../../json/value'
import { InletError, messageOf, type Problem } from '../../model/errors'
import { MAX_FILE_CHARACTERS, readYaml } from '../../model/read-yaml'
import type { InputFile } from '../importer'
import { readJsonTree } from '../json-tree'
import { plainLines } from '../text'
import { type Document, Part } from './part'

const refusal = (file: string, line: number, message: string, fix: string) =>
  new InletError({ code: 'invalid_source', message, fix, place: { file, line, path: [] } })

/** The root of a description, in JSON or YAML. */
export function readDescription({ name, text }: InputFile): Part {
  const tidy = plainLines(text)
  const document = /^\s*\{/.test(tidy) ? fromJson(tidy, name) : fromYaml(tidy, name)
  const root = new Part(document, document.value)
  const key = ['openapi', 'swagger', 'swaggerVersion'].find((each) => root.get(each).exists) ?? 'openapi'
  const version = root.text(key)
  if (/^[23](\.|$)/.test(version ?? '')) return root
  const message = version ? `Version ${version} of OpenAPI cannot be read.` : 'There is no "openapi" at the top level.'
  throw refusal(name, root.get(key).place.line, message, 'Use a description in OpenAPI 2, 3.0 or 3.1.')
}

/** A YAML parser would read it too, but takes seconds over a large description. */
function fromJson(text: string, file: string): Document {
  const invalid = (line: number, message: string) =>
    refusal(file, line, message, 'Check its commas, quotes and brackets, and that it is whole.')
  let value: Json | undefined
  try {
    value = parseJson(text)
  } catch (error) {
    if (/deep|nest/i.test(messageOf(error))) throw invalid(1, 'This JSON is nested too deeply.')
  }
  const read = readJsonTree(text, file, { disallowComments: true })
  if ('fault' in read || value === undefined)
    throw invalid('fault' in read ? read.place.line : 1, 'This is not valid JSON.')
  return { value, locate: read.locate }
}

function fromYaml(text: string, file: string): Document {
  if (text.length > MAX_FILE_CHARACTERS)
    throw refusal(file, 1, 'As YAML, a description may have 5 MB.', 'Import its JSON form.')
  const { value, locate, problems } = readYaml(text, file)
  if (problems.length > 0) throw new InletError(problems[0] as Problem)
  return { value: value as Json, locate }
}
