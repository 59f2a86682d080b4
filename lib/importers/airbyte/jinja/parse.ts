import { parse, tokenize } from '@huggingface/jinja'
import { messageOf } from '../../../model/errors'
import { memo } from '../../../model/syntax/memo'
import { Unsupported } from '../refusal'

const LONGEST = 50_000

/** The parser's tree, whose node types it does not export. */
export type Syntax =
  | { type: 'Identifier' | 'StringLiteral'; value: string }
  | { type: 'IntegerLiteral' | 'FloatLiteral'; value: number }
  | { type: 'ArrayLiteral' | 'TupleLiteral'; value: Syntax[] }
  | { type: 'ObjectLiteral'; value: Map<Syntax, Syntax> }
  | { type: 'MemberExpression'; object: Syntax; property: Syntax; computed: boolean }
  | { type: 'SliceExpression'; start?: Syntax; stop?: Syntax; step?: Syntax }
  | { type: 'CallExpression'; callee: Syntax; args: Syntax[] }
  | { type: 'KeywordArgumentExpression'; key: { value: string }; value: Syntax }
  | { type: 'FilterExpression'; operand: Syntax; filter: Syntax }
  | { type: 'TestExpression'; operand: Syntax; negate: boolean; test: { value: string } }
  | { type: 'UnaryExpression'; operator: { value: string }; argument: Syntax }
  | { type: 'BinaryExpression'; operator: { value: string }; left: Syntax; right: Syntax }
  | { type: 'Ternary'; condition: Syntax; trueExpr: Syntax; falseExpr: Syntax }
  | { type: 'SelectExpression'; lhs: Syntax; test: Syntax }
  | { type: 'If'; test: Syntax; body: Syntax[]; alternate: Syntax[] }
  | { type: 'Set'; assignee: Syntax; value: Syntax | null; body: Syntax[] }
  | { type: 'Comment' | 'For' }

export const isTemplate = (text: string) => /\{[{%#]/.test(text)

export const parseJinja = memo((text): Syntax[] => {
  if (text.length > LONGEST) throw new Unsupported(`A template is longer than ${LONGEST} characters.`)
  try {
    return parse(tokenize(keepingBackslashes(text))).body as Syntax[]
  } catch (error) {
    const cause = error instanceof TypeError ? 'it ends too early' : messageOf(error).replace(/\.$/, '')
    throw new Unsupported(`${text.trim().slice(0, 80)} cannot be read as Jinja: ${cause}.`)
  }
})

/** Python leaves an unknown escape as it is, as in '\d+', and the parser refuses one. */
function keepingBackslashes(text: string): string {
  let isCode = false
  return text.replace(/\{[{%]|[}%]\}|\\[\s\S]/g, (token) => {
    if (!token.startsWith('\\')) isCode = token.startsWith('{')
    return isCode && /^\\[^ntrbfvxu'"\\]/.test(token) ? `\\${token}` : token
  })
}
