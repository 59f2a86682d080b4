import jsep from 'jsep'
import { messageOf } from '../errors'
import { memo } from './memo'

export const ANY = Symbol('*')
export type Step = string | typeof ANY

export type Selector =
  | { type: 'keys'; keys: Step[] }
  | { type: 'descendants' }
  | { type: 'slice'; start?: number; end?: number; step?: number }
  | { type: 'filter'; test: jsep.Expression }

export interface ParsedPath {
  /** Set when the path is only names and `*`. */
  steps?: Step[]
  /** Set when it is more than that. */
  selectors?: Selector[]
  /** True when the path can match many values, so that its result is a list. */
  many: boolean
}

const QUOTED = `'[^']*'|"[^"]*"`
const SEGMENT = new RegExp(
  String.raw`(\.\.)?(?:(?:(?<=\.\.)|\.)([^.[\]()\s]+)|\.?\[((?:${QUOTED}|\[[^\]]*\]|[^[\]'"])+)\])`,
  'y',
)
const KEY = String.raw`-?\d+|${QUOTED}`
const KEYS = new RegExp(String.raw`^(?:-\d+|(?!-)(?:${KEY})(?:\s*,\s*(?!-)(?:${KEY}))*)$`)
const SLICE = /^(-?\d+)?:(-?\d+)?(?::([1-9]\d*)?)?$/

/** A JSON Pointer with `*`, or a JSONPath. */
export const parsePath = memo(
  (path): ParsedPath => (/^\$($|[.[])/.test(path) ? parseJsonPath(path) : parsePointer(path)),
)

function parsePointer(path: string): ParsedPath {
  const parts = path === '' || path === '/' ? [] : path.replace(/^\//, '').split('/')
  const steps = parts.map((part) => (part === '*' ? ANY : part.replaceAll('~1', '/').replaceAll('~0', '~')))
  return { steps, many: steps.includes(ANY) }
}

function parseJsonPath(path: string): ParsedPath {
  const selectors: Selector[] = []
  for (let at = 1; at < path.length; at = SEGMENT.lastIndex) {
    SEGMENT.lastIndex = at
    const [, descends, name, inside = ''] = SEGMENT.exec(path) ?? []
    const selector = parseSelector(inside.trim(), name)
    if (!selector) throw new SyntaxError(`"${path}" is not a valid JSONPath at "${path.slice(at)}"`)
    if (descends) selectors.push({ type: 'descendants' })
    selectors.push(selector)
  }
  const steps = selectors.flatMap((one) => (one.type === 'keys' && one.keys.length === 1 ? one.keys : []))
  return steps.length === selectors.length ? { steps, many: steps.includes(ANY) } : { selectors, many: true }
}

/** From what stands between brackets, or the name after a dot. */
function parseSelector(inside: string, name?: string): Selector | undefined {
  if ((name ?? inside) === '*') return { type: 'keys', keys: [ANY] }
  if (name !== undefined) return { type: 'keys', keys: [name] }
  if (inside.startsWith('?')) return { type: 'filter', test: parseFilter(inside.slice(1)) }
  if (KEYS.test(inside)) {
    const keys = inside.match(new RegExp(KEY, 'g')) ?? []
    return { type: 'keys', keys: keys.map((key) => key.replace(/^['"](.*)['"]$/s, '$1')) }
  }
  const bounds = SLICE.exec(inside)?.map((bound) => (bound === undefined ? undefined : Number(bound)))
  return bounds && { type: 'slice', start: bounds[1], end: bounds[2], step: bounds[3] }
}

jsep.addIdentifierChar('@')

const FILTER_NODES = new Set(['Identifier', 'Literal', 'MemberExpression', 'UnaryExpression', 'BinaryExpression'])
const FILTER_OPERATORS = new Set(['==', '===', '!=', '!==', '<', '<=', '>', '>=', '&&', '||', '!', '-'])

/** The test inside `[?( )]`: comparisons of fields and literals, joined by `&&`, `||` and `!`. */
function parseFilter(code: string): jsep.Expression {
  try {
    const tree = jsep(code)
    checkFilter(tree)
    return tree
  } catch (error) {
    throw new SyntaxError(`a JSONPath filter may only compare fields, as in [?(@.kind == 'a')] (${messageOf(error)})`)
  }
}

function checkFilter(node: jsep.Expression): void {
  if (!FILTER_NODES.has(node.type)) throw new Error(`found a ${node.type}`)
  if (node.operator && !FILTER_OPERATORS.has(String(node.operator))) throw new Error(`found ${node.operator}`)
  // A word that lacks its quotes would match nothing, and load an empty table.
  if (node.type === 'Identifier' && node.name !== '@') throw new Error(`${node.name} needs quotes, or @. before it`)
  for (const part of [node.left, node.right, node.argument, node.object, node.computed && node.property]) {
    if (part) checkFilter(part as jsep.Expression)
  }
}

/** The JSON Pointer of a list of keys. */
export function pointerOf(keys: readonly (string | number)[]): string {
  return keys.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('')
}
