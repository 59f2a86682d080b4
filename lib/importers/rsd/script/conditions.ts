// The test of each conditional keyword.
import type { Element } from '../markup'
import { interpolate, type Names, unknown } from './interpolate'
import { and, apply, equal, not, or, present, truthOf } from './logic'
import { Marks, type Term } from './terms'

type Comparison = (a: Term, b: Term, ignoreCase: boolean) => Term

const unequal: Comparison = (a, b, ignoreCase) => not(equal(a, b, ignoreCase))
const by =
  (name: Parameters<typeof apply>[0]): Comparison =>
  (a, b) =>
    apply(name, a, b)

const COMPARISONS = new Map<string, Comparison>([
  ['==', equal],
  ['=', equal],
  ['equals', equal],
  ['!=', unequal],
  ['<>', unequal],
  ['notequals', unequal],
  ['<', by('lessthan')],
  ['lessthan', by('lessthan')],
  ['>', by('greaterthan')],
  ['greaterthan', by('greaterthan')],
  ['<=', by('atmost')],
  ['>=', by('atleast')],
])

export const CONDITIONALS = /^api:(check|exists|null|notnull|equals|notequals|if)$/

/** The attribute that a keyword names, with its item. */
export function attributeOf({ attributes }: Element): string {
  return [attributes.get('item'), attributes.get('attr')].flatMap((part) => part?.trim() || []).join('.')
}

export function testOf(element: Element, names: Names): Term {
  const { name, attributes, place } = element
  const given = (key: string) => interpolate(attributes.get(key) ?? '', names, place)
  const unreadable = () => truthOf(unknown(place, `The condition of this ${name} cannot be read.`))
  if (attributes.has('exp')) return expressionOf(given('exp')) ?? unreadable()
  if (name === 'api:check' && attributes.has('value')) return truthOf(given('value'))
  if (!attributes.has('attr')) return unreadable()
  const value = names.read(attributeOf(element), true)
  if (name === 'api:null') return not(present(value))
  if (/check|exists|notnull/.test(name)) return present(value)
  const operator = name === 'api:if' ? (attributes.get('operator') ?? 'equals').toLowerCase() : name.slice(4)
  const ignoreCase = attributes.get('case')?.toLowerCase() === 'ignore'
  return COMPARISONS.get(operator)?.(value, given('value'), ignoreCase) ?? unreadable()
}

/** Comparisons, joined by `&&` and `||`. */
function expressionOf(expression: Term): Term | undefined {
  const marks = new Marks()
  const text = marks.textOf(expression)
  const operandOf = (operand: string) => marks.termOf(operand.trim().replace(/^(['"])(.*)\1$/s, '$2'))
  function comparisonOf(clause: string): Term | undefined {
    const [left = '', sign, right = '', more] = clause.split(/(==|!=|<>|<=|>=|[<>=])/)
    if (sign !== undefined && more === undefined)
      return COMPARISONS.get(sign)?.(operandOf(left), operandOf(right), false)
    return more === undefined && /^(\0\d+\0|true|false|)$/i.test(left.trim()) ? truthOf(operandOf(left)) : undefined
  }
  if (/[()+*]|!(?!=)|\s(and|or|[-/%])\s/i.test(text.replace(/'[^']*'/g, ''))) return undefined
  const groups = text.split('||').map((group) => group.split('&&').map(comparisonOf))
  if (groups.flat().includes(undefined)) return undefined
  return (groups as Term[][]).map((group) => group.reduce((a, b) => and(a, b))).reduce((a, b) => or(a, b))
}
