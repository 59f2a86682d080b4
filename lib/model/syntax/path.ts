import jsep from 'jsep'
import { messageOf } from '../errors'
import { memo } from './memo'

export const ANY = Symbol('*')
export type Step = string | typeof ANY

export interface ParsedPath {
  /** Set when the path is only names and `*`, which needs no JSONPath library. */
  steps?: Step[]
  /** True when the path can match many values, so that its result is a list. */
  many: boolean
}

const QUOTED = `'[^']*'|"[^"]*"`
const SEGMENT = new RegExp(String.raw`\.\.(?=\[)|\.\.?([^.[\]()\s]+)|\[((?:${QUOTED}|\[[^\]]*\]|[^[\]'"])+)\]`, 'y')
const ONE_KEY = new RegExp(String.raw`^(?:\d+|${QUOTED})$`)
const KEYS_OR_SLICE = new RegExp(String.raw`^(?:-?\d*(?::-?\d*){1,2}|(?:\d+|${QUOTED})(?:\s*,\s*(?:\d+|${QUOTED}))+)$`)

/** A JSON Pointer with `*`, or a JSONPath. The JSONPath library takes malformed paths silently, so check them here. */
export const parsePath = memo(
  (path): ParsedPath => (/^\$($|[.[])/.test(path) ? parseJsonPath(path) : parsePointer(path)),
)

function parsePointer(path: string): ParsedPath {
  const parts = path === '' || path === '/' ? [] : path.replace(/^\//, '').split('/')
  const steps = parts.map((part) => (part === '*' ? ANY : part.replaceAll('~1', '/').replaceAll('~0', '~')))
  return { steps, many: steps.includes(ANY) }
}

function parseJsonPath(path: string): ParsedPath {
  const steps: Step[] = []
  let simple = true
  for (let at = 1; at < path.length; at = SEGMENT.lastIndex) {
    SEGMENT.lastIndex = at
    const match = SEGMENT.exec(path)
    const malformed = () => new SyntaxError(`"${path}" is not a valid JSONPath at "${path.slice(at)}"`)
    if (!match) throw malformed()
    const [segment, name] = match
    const inside = match[2]?.trim()
    if (segment.startsWith('..')) simple = false
    else if (name === '*' || inside === '*') steps.push(ANY)
    else if (name !== undefined) steps.push(name)
    else if (inside === undefined) throw malformed()
    else if (ONE_KEY.test(inside) || /^-\d+$/.test(inside)) steps.push(inside.replace(/^['"](.*)['"]$/s, '$1'))
    else if (KEYS_OR_SLICE.test(inside) || isFilter(inside)) simple = false
    else throw malformed()
  }
  return simple ? { steps, many: steps.includes(ANY) } : { many: true }
}

function isFilter(inside: string): boolean {
  if (!/^\?\(.*\)$/s.test(inside)) return false
  parseFilter(inside.slice(1))
  return true
}

jsep.addIdentifierChar('@')

const FILTER_NODES = new Set(['Identifier', 'Literal', 'MemberExpression', 'UnaryExpression', 'BinaryExpression'])
const FILTER_OPERATORS = new Set(['==', '===', '!=', '!==', '<', '<=', '>', '>=', '&&', '||', '!', '-'])

/** The test inside `[?( )]`: comparisons of fields and literals, joined by `&&`, `||` and `!`. */
export const parseFilter = memo((code): jsep.Expression => {
  try {
    const tree = jsep(code)
    checkFilter(tree)
    return tree
  } catch (error) {
    throw new SyntaxError(`a JSONPath filter may only compare fields, as in [?(@.kind == 'a')] (${messageOf(error)})`)
  }
})

function checkFilter(node: jsep.Expression): void {
  if (!FILTER_NODES.has(node.type)) throw new Error(`found a ${node.type}`)
  if (node.operator && !FILTER_OPERATORS.has(String(node.operator))) throw new Error(`found ${node.operator}`)
  for (const part of [node.left, node.right, node.argument, node.object, node.property]) {
    if (part) checkFilter(part as jsep.Expression)
  }
}

/** The JSON Pointer of a list of keys. */
export function pointerOf(keys: readonly (string | number)[]): string {
  return keys.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('')
}
