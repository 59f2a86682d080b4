import jsonata from 'jsonata'
import { messageOf } from '../errors'
import { memo } from './memo'

/** A node of JSONata's syntax tree. Its published type leaves out half the fields. */
export interface SyntaxNode {
  type?: string
  value?: unknown
  position?: number
  steps?: SyntaxNode[]
  [field: string]: unknown
}

/** A name that an expression reads: `secrets.token` is root `secrets`, member `token`. */
export interface Reference {
  root: string
  member?: string
}

const PLAIN_PATH = /^(?!(?:true|false|null)$)[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*$/
// Inside these, names are fields of the item at hand.
const OWN_CONTEXT = new Set(['stages', 'predicate', 'group', 'terms', 'pattern', 'update', 'delete'])

/** The keys of an expression such as `parent.id`, which needs no interpreter. */
export function plainPath(expression: string): string[] | undefined {
  return PLAIN_PATH.test(expression) ? expression.split('.') : undefined
}

export function parseExpression(text: string, options?: jsonata.JsonataOptions): jsonata.Expression {
  try {
    return jsonata(text, options)
  } catch (error) {
    const hint = text.includes('{{') ? '; write it bare, without {{ }}' : text.includes('==') ? '; equality is =' : ''
    throw new SyntaxError(`"${text}" is not a valid expression (${messageOf(error)}${hint})`)
  }
}

export const referencesOf = memo((expression): Reference[] => {
  const [root, member] = plainPath(expression) ?? []
  if (root) return [{ root, member }]
  const found: Reference[] = []
  collect(parseExpression(expression).ast(), true, found)
  return found
})

function collect(value: unknown, atRoot: boolean, found: Reference[]): void {
  if (typeof value !== 'object' || value === null) return
  const node = value as SyntaxNode
  if (node.type === 'path' && node.steps) {
    // `$$` is always the root, and `$` is the value at hand.
    const variable = node.steps[0]?.type === 'variable' ? node.steps[0].value : undefined
    const fromRoot = variable === '$' || (variable === '' && atRoot)
    const [root, next] = fromRoot ? node.steps.slice(1) : node.steps
    if ((atRoot || fromRoot) && root?.type === 'name') {
      // A test on the root, as in `item[kind = 'a'].id`, may read any of its members.
      const member = next?.type === 'name' && !root.stages ? String(next.value) : undefined
      found.push({ root: String(root.value), member })
    }
    for (const [index, step] of node.steps.entries()) collect(step, atRoot && index === 0, found)
    return
  }
  for (const [field, child] of Object.entries(node)) collect(child, atRoot && !OWN_CONTEXT.has(field), found)
}
