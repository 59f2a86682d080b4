// JSONata's own functions, fitted to what APIs send: nulls, ids that are numbers, and numbers too long for a double.
import { isNumeric } from '../../json/exact'
import { textOf } from '../../json/stringify'
import type { SyntaxNode } from '../../model/syntax/expression'
import { toDecimal } from './numbers'
import type { Operand } from './operators'

const OF_TEXT =
  /^(contains|length|(lower|upper)case|trim|pad|substring(Before|After)?|split|match|replace|base64(en|de)code|(en|de)codeUrl(Component)?)$/
const OF_OTHERS = /^(count|toMillis|fromMillis|formatNumber)$/

/** Their names cannot be typed in an expression. */
export const ADAPTERS = {
  'unless null': (value: Operand) => value ?? undefined,
  'as text': (value: Operand) => (isNumeric(value) ? textOf(value) : (value ?? undefined)),
  'as sort key': (value: Operand) =>
    isNumeric(value) ? toDecimal(value).plus('2e100').toFixed(90) : (value ?? undefined),
}

const variable = (value: string) => ({ type: 'variable', value })
const through = (adapter: keyof typeof ADAPTERS, value: unknown) => ({
  type: 'function',
  procedure: variable(adapter),
  arguments: [value],
})

/** `pipe` is the `~>` that gives the call its first argument, if one does. */
export function adaptCall(call: SyntaxNode, pipe?: SyntaxNode): void {
  const name = String((call.procedure as SyntaxNode).value)
  const given = call.arguments as SyntaxNode[]
  if (name === 'sort' && given.length === (pipe ? 0 : 1) && given[0]?.type !== 'lambda') given.push(variable('>'))
  const adapter = OF_TEXT.test(name) ? 'as text' : OF_OTHERS.test(name) ? 'unless null' : undefined
  if (!adapter) return
  if (pipe) pipe.lhs = through(adapter, pipe.lhs)
  // With too few arguments, the first is left to the context, and the one that stands first is a number or a pattern.
  else if (given.length > (/^(pad|substring)$/.test(name) ? 1 : 0)) given[0] = through(adapter, given[0])
}

export function adaptOrder(sort: SyntaxNode): void {
  for (const term of sort.terms as SyntaxNode[]) term.expression = through('as sort key', term.expression)
}
