// The package's main file cannot be bundled.
import { findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser/lib/esm/main.js'
import { LineCounter } from 'yaml'
import { attempt } from '../../builder/result'
import { parseJson } from '../../json/parse'
import type { Json } from '../../json/value'
import { InletError, type KeyPath, type Problem } from '../../model/errors'
import { MAX_FILE_CHARACTERS, readYaml } from '../../model/read-yaml'
import type { InputFile } from '../importer'
import { type Document, Part } from './part'

const refusal = (file: string, line: number, message: string, fix: string) =>
  new InletError({ code: 'invalid_source', message, fix, place: { file, line, path: [] } })

/** The root of a description, in JSON or YAML. */
export function readDescription({ name, text }: InputFile): Part {
  const tidy = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')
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
  const lines = new LineCounter()
  for (const { index } of `\n${text}`.matchAll(/\n/g)) lines.addNewLine(index)
  const errors: ParseError[] = []
  const parsed = attempt(() => parseJson(text))
  const isTooDeep = !parsed.ok && /deep|nest/i.test(parsed.problem.message)
  const tree = isTooDeep ? undefined : parseTree(text, errors, { disallowComments: true })
  if (!parsed.ok || !tree) {
    const message = isTooDeep ? 'This JSON is nested too deeply.' : 'This is not valid JSON.'
    const { line } = lines.linePos(errors[0]?.offset ?? 0)
    throw refusal(file, line, message, 'Check its commas, quotes and brackets, and that it is whole.')
  }
  function offsetOf(node: Node, [key, ...rest]: KeyPath): number {
    const child =
      key === undefined ? undefined : findNodeAtLocation(node, [node.type === 'array' ? Number(key) : String(key)])
    return child ? offsetOf(child, rest) : node.parent?.type === 'property' ? node.parent.offset : node.offset
  }
  return { value: parsed.value, locate: (...path) => ({ file, path, line: lines.linePos(offsetOf(tree, path)).line }) }
}

function fromYaml(text: string, file: string): Document {
  if (text.length > MAX_FILE_CHARACTERS)
    throw refusal(file, 1, 'As YAML, a description may have 5 MB.', 'Import its JSON form.')
  const { value, locate, problems } = readYaml(text, file)
  if (problems.length > 0) throw new InletError(problems[0] as Problem)
  return { value: value as Json, locate }
}
