import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  parseDocument,
  type Scalar,
  visit,
  type YAMLMap,
} from 'yaml'
import { Exact, JSON_NUMBER } from '../json/exact'
import { type KeyPath, messageOf, type Problem } from './errors'
import type { Locate } from './source-file'

export const MAX_FILE_CHARACTERS = 5_000_000
// Each is looked up by a walk of the whole file.
const MOST_ALIASES = 2_000
const LONG_TEXT = 100_000
const DEEPEST_PARSE = 1_000

export interface YamlFile {
  value?: unknown
  /** The keys of a top-level map, in the order in which they were written. */
  keysOf?(key: string): string[]
  locate: Locate
  problems: Problem[]
}

const FIXES: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  TAG_RESOLVE_FAILED: 'Put quotes around text that starts with "!".',
  MULTIPLE_DOCS: 'Keep one source in a file.',
}
const GENERAL_FIX = 'Check the indentation, and put quotes around text that holds ": ", " #" or {{ }}.'

/** YAML as plain values, with numbers as they were written, and a way back from any value to its line. */
export function readYaml(text: string, file: string): YamlFile {
  const lineCounter = new LineCounter()
  const problemAt = (offset: number, message: string, fix: string): Problem => {
    const place = { file, line: Math.max(1, lineCounter.linePos(offset).line), path: [] }
    return { code: 'invalid_source', message, fix, place }
  }
  const tooLong = text.length > MAX_FILE_CHARACTERS
  const tooDeep = !tooLong && text.length > LONG_TEXT && isBottomless(text)
  const document = parseDocument(tooLong || tooDeep ? '' : text.replace(/\r(?!\n)/g, '\n'), {
    lineCounter,
    prettyErrors: false,
    merge: true,
    // The parser's own check compares each key with all before it.
    uniqueKeys: false,
    logLevel: 'error',
  })
  const locate: Locate = (...path) => {
    return { file, line: Math.max(1, lineCounter.linePos(offsetOf(document, path)).line), path }
  }
  // To YAML `!x9` is an unknown tag on an empty value, and worth only a warning.
  const problems = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')]
    .slice(0, 1)
    .map(({ pos, message, code }) =>
      problemAt(pos[0], `This is not valid YAML: ${message}.`, pastingFix(text) ?? FIXES[code] ?? GENERAL_FIX),
    )
  if (tooLong) problems.push(problemAt(0, 'The file is larger than 5 MB.', 'Split it into several sources.'))
  if (tooDeep) problems.push(problemAt(0, 'The file is nested too deeply.', 'Check its brackets and indentation.'))
  if (problems.length > 0) return { locate, problems }

  const keysOf = (key: string) => {
    const map = document.get(key)
    return isMap(map) ? map.items.map((pair) => String(isScalar(pair.key) ? pair.key.value : pair.key)) : []
  }
  const anchors = new Set<string | undefined>()
  let aliases = 0
  try {
    visit(document, {
      Map(_, map) {
        anchors.add(map.anchor)
        const repeated = repeatedKeyOf(map)
        if (!repeated) return
        const message = 'This is not valid YAML: Map keys must be unique.'
        problems.push(problemAt(repeated.range?.[0] ?? 0, message, 'Remove one of the two.'))
      },
      Pair(_, { key }) {
        if (!isMap(key)) return
        problems.push(problemAt(key.range?.[0] ?? 0, 'YAML reads a bare {{ }} as a map.', 'Put quotes around it.'))
      },
      Alias(_, { source, range }) {
        if (++aliases === MOST_ALIASES + 1) {
          const message = `The file has more than ${MOST_ALIASES} aliases.`
          problems.push(problemAt(range?.[0] ?? 0, message, 'Split it into several sources.'))
        }
        if (anchors.has(source)) return
        const fix = 'Put quotes around text that starts with "*".'
        problems.push(problemAt(range?.[0] ?? 0, 'YAML reads this as an alias, but no anchor has its name.', fix))
      },
      Seq(_, { anchor }) {
        anchors.add(anchor)
      },
      Scalar(role, node) {
        anchors.add(node.anchor)
        const written = node.source
        if (typeof node.value !== 'number' || written === undefined || written === String(node.value)) return
        node.value = role !== 'key' && JSON_NUMBER.test(written) ? new Exact(written) : written
      },
    })
    return problems.length > 0
      ? { locate, problems }
      : { value: document.toJS({ maxAliasCount: 10_000 }), keysOf, locate, problems }
  } catch (error) {
    const fix = 'Check its anchors, aliases and nesting.'
    return { locate, problems: [problemAt(0, `This YAML cannot be read: ${messageOf(error)}.`, fix)] }
  }
}

/** The parser would find out too, but only after building every level, with a kilobyte or so for each. */
function isBottomless(text: string): boolean {
  const parser = new Parser()
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme))
    if (parser.stack.length > DEEPEST_PARSE) return true
  }
  return false
}

function repeatedKeyOf({ items }: YAMLMap): Scalar | undefined {
  const seen = new Set<unknown>()
  return items
    .map(({ key }) => key)
    .filter(isScalar)
    .find(({ value }) => seen.size === seen.add(value).size)
}

/** What text brings along from a web page or a chat, and the parser's message would never name. */
function pastingFix(text: string): string | undefined {
  if (/^```/m.test(text)) return 'Remove the lines that start with ```.'
  return /(^ *|[:-])\u00a0/m.test(text) ? 'The file has no-break spaces. Replace them with plain ones.' : undefined
}

/** Where the deepest existing part of a path starts. */
function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents
  let offset = document.contents?.range?.[0] ?? 0
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document)
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && `${key.value}` === `${step}`) : undefined
    const start: unknown = isSeq(node) ? node.items[Number(step)] : pair?.key
    if (!isNode(start) || !start.range) break
    offset = start.range[0]
    node = pair ? pair.value : start
  }
  return offset
}
