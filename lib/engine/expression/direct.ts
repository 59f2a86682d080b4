// JSONata's interpreter takes microseconds for each node, which is too slow for a filter or a column on every record.
// Most expressions only pass single values to functions. Those run as closures over the very same functions, and give
// up on a list, an object or an error, which the interpreter then deals with.
import { Exact } from '../../json/exact'
import { fieldOf, type Json, type JsonObject } from '../../json/value'
import type { SyntaxNode } from '../../model/syntax/expression'
import { type Callable, functionNamed } from './compile'
import { relax } from './numbers'
import type { Operand } from './operators'

/** Throws, or rejects, where the interpreter is needed. */
export type Direct = (scope: JsonObject) => Operand | Promise<Operand>

const GIVE_UP = new Error('The interpreter is needed.')
const giveUp = (): never => {
  throw GIVE_UP
}
/** Stands for the interpreter's context and environment. */
const OUT_OF_REACH = new Proxy({}, { get: giveUp })
const NO_CONTEXT = {}
// These read the clock or the names of the interpreter's current evaluation.
const BOUND_TO_INTERPRETER = new Set(['now', 'millis', 'eval'])
// A node with any other field has a test, a grouping or a binding attached.
const PLAIN_FIELDS = new Set(
  'type value position name steps lhs rhs procedure arguments expression expressions condition then else'.split(' '),
)

const isPlain = (node: SyntaxNode) => Object.keys(node).every((field) => PLAIN_FIELDS.has(field))

function single(value: Operand): Operand {
  return typeof value === 'function' || (typeof value === 'object' && value !== null && !(value instanceof Exact))
    ? giveUp()
    : value
}

function after(value: ReturnType<Direct>, next: (value: Operand) => ReturnType<Direct>): ReturnType<Direct> {
  return value instanceof Promise ? value.then(next) : next(value)
}

const truthOf = (value: Operand) => (value instanceof Exact ? giveUp() : Boolean(value))

/** Takes a compiled tree. Undefined if it has anything but paths, literals, calls and conditions. */
export function directOf(tree: SyntaxNode): Promise<Direct | undefined> {
  return closureOf(tree).catch((error) => (error === GIVE_UP ? undefined : Promise.reject(error)))
}

async function closureOf(part: unknown): Promise<Direct> {
  const node = part as SyntaxNode
  const { type, value } = isPlain(node) ? node : giveUp()
  if (type === 'string' || type === 'number' || type === 'value') return () => value as Json
  if (type === 'path') return pathOf(node.steps ?? [])
  if (type === 'function') return callOf(node.procedure as SyntaxNode, node.arguments as SyntaxNode[])
  if (type === 'block' && (node.expressions as unknown[]).length === 1)
    return closureOf((node.expressions as unknown[])[0])
  if (type === 'binary' && (value === 'and' || value === 'or')) {
    const [left, right] = [await closureOf(node.lhs), await closureOf(node.rhs)]
    const settles = value === 'or'
    return (scope) =>
      after(left(scope), (first) => (truthOf(first) === settles ? settles : after(right(scope), truthOf)))
  }
  if (type !== 'condition') return giveUp()
  const [test, yes] = [await closureOf(node.condition), await closureOf(node.then)]
  const no = node.else === undefined ? () => undefined : await closureOf(node.else)
  return (scope) => after(test(scope), (outcome) => (truthOf(outcome) ? yes(scope) : no(scope)))
}

function pathOf(steps: SyntaxNode[]): Direct {
  const keys = steps.map((step) => (step.type === 'name' && isPlain(step) ? String(step.value) : giveUp()))
  return (scope) => {
    let value: Operand = scope
    for (const key of keys) value = Array.isArray(value) || value instanceof Exact ? giveUp() : fieldOf(value, key)
    return single(value) instanceof Exact ? relax(value as Exact) : value
  }
}

async function callOf(procedure: SyntaxNode, given: SyntaxNode[]): Promise<Direct> {
  const name = procedure.type === 'variable' && isPlain(procedure) ? String(procedure.value) : giveUp()
  const callable = (BOUND_TO_INTERPRETER.has(name) ? undefined : await functionNamed(name)) ?? giveUp()
  const operands = await Promise.all(
    given.map((node, at) => (name === 'in' && at === 1 ? listOf(node) : closureOf(node))),
  )
  const invoke = (values: Operand[]) => after(apply(callable, values), single)
  const from = (values: Operand[], scope: JsonObject): ReturnType<Direct> => {
    while (values.length < operands.length) {
      const value = (operands[values.length] as Direct)(scope)
      if (value instanceof Promise) return value.then((settled) => from([...values, settled], scope))
      values.push(value)
    }
    return invoke(values)
  }
  return (scope) => from([], scope)
}

function apply({ signature, implementation }: Callable, values: Operand[]): ReturnType<Direct> {
  const checked = signature ? signature.validate(values, NO_CONTEXT) : values
  return checked.includes(NO_CONTEXT) ? giveUp() : implementation.apply(OUT_OF_REACH, checked)
}

/** The written list of `a in ['x', 'y']`. */
async function listOf(node: SyntaxNode): Promise<Direct> {
  if (node.type !== 'unary' || node.value !== '[' || !isPlain(node)) return closureOf(node)
  const items = (node.expressions as SyntaxNode[]).map((item) =>
    isPlain(item) && (item.type === 'string' || item.type === 'number') ? (item.value as Json) : giveUp(),
  )
  return () => items
}
