import type jsonata from 'jsonata'
import { parseExpression, type SyntaxNode } from '../../model/syntax/expression'
import { ADAPTERS, adaptCall, adaptOrder } from './adapt'
import { FUNCTIONS, type Functions } from './functions'
import { fromDecimal, toDecimal } from './numbers'
import { OPERATORS, type Operand } from './operators'
import { BoundedRegExp } from './regex'

const LIMITS = { timeout: 5000, stack: 2000, sequence: 2_000_000, RegexEngine: BoundedRegExp as RegExpConstructor }

/** JSONata with exact arithmetic: its operators become calls to ours, and long literals are read again from the text. */
export function compile(text: string): jsonata.Expression {
  const expression = parseExpression(text, LIMITS)
  rewrite(expression.ast(), text)
  return withFunctions(expression)
}

/** A function as JSONata holds it. */
export interface Callable {
  implementation(this: unknown, ...values: Operand[]): Operand | Promise<Operand>
  signature?: { validate(values: Operand[], context: unknown): Operand[] }
}

/** The function that a compiled expression would call by this name. */
export async function functionNamed(name: string): Promise<Callable | undefined> {
  const variable = withFunctions(parseExpression('$name'))
  Object.assign(variable.ast(), { value: name })
  const found = await variable.evaluate(null)
  return found?._jsonata_function ? found : undefined
}

function withFunctions(expression: jsonata.Expression): jsonata.Expression {
  for (const [name, entry] of Object.entries<Functions[string]>({ ...FUNCTIONS, ...ADAPTERS })) {
    if (Array.isArray(entry)) expression.registerFunction(name, ...entry)
    else expression.registerFunction(name, entry)
  }
  for (const [symbol, operator] of Object.entries(OPERATORS)) {
    expression.registerFunction(symbol, function (a: Operand, b: Operand) {
      const hidesMissingName = symbol === '&' && (a === undefined || b === undefined)
      return hidesMissingName && this.environment.lookup('_strict') ? undefined : operator(a, b)
    })
  }
  return expression
}

function rewrite(value: unknown, text: string, seen = new Set<unknown>(), above?: SyntaxNode): void {
  if (typeof value !== 'object' || value === null || seen.has(value)) return
  seen.add(value)
  const node = value as SyntaxNode
  for (const child of Object.values(node)) rewrite(child, text, seen, node)

  const callWith = (...operands: unknown[]) =>
    Object.assign(node, { type: 'function', procedure: { type: 'variable', value: node.value }, arguments: operands })
  if (node.type === 'binary' && Object.hasOwn(OPERATORS, String(node.value))) callWith(node.lhs, node.rhs)
  else if (node.type === 'unary' && node.value === '-') callWith({ type: 'number', value: 0 }, node.expression)
  else if (node.type === 'function') adaptCall(node, above?.type === 'apply' && above.rhs === node ? above : undefined)
  else if (node.type === 'sort') adaptOrder(node)
  else if (node.type === 'number' && typeof node.value === 'number') {
    const digits = /\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i.exec(text.slice(0, node.position))?.[0]
    if (digits && digits.length > 15) node.value = fromDecimal(toDecimal(node.value < 0 ? `-${digits}` : digits))
  }
}
