import type jsep from 'jsep'
import { isNumeric, JSON_NUMBER, numberFromText } from '../../json/exact'
import { fieldOf, type Json } from '../../json/value'
import { compare, equals, OPERATORS, type Operand } from '../expression/operators'

/** Whether an item passes a JSONPath filter. Long numbers are compared exactly. */
export function passes(test: jsep.Expression, item: Json): boolean {
  return Boolean(evaluate(test, item))
}

function evaluate(expression: jsep.Expression, item: Json): Operand {
  const node = expression as jsep.CoreExpression
  switch (node.type) {
    case 'Identifier':
      return item
    case 'Literal':
      return JSON_NUMBER.test(node.raw) ? numberFromText(node.raw) : (node.value as Json)
    case 'MemberExpression':
      return member(
        evaluate(node.object, item),
        node.computed ? evaluate(node.property, item) : `${node.property.name}`,
      )
    case 'UnaryExpression': {
      const value = evaluate(node.argument, item)
      return node.operator === '!' ? !value : OPERATORS['-']?.(0, value)
    }
    case 'BinaryExpression':
      return combine(node.operator, evaluate(node.left, item), evaluate(node.right, item))
    default:
      return undefined
  }
}

function member(owner: Operand, key: Operand): Operand {
  if (key === 'length' && (Array.isArray(owner) || typeof owner === 'string')) return owner.length
  return Array.isArray(owner) && isNumeric(key) ? owner.at(Number(key)) : fieldOf(owner, String(key))
}

function combine(operator: string, a: Operand, b: Operand): Operand {
  if (operator === '&&') return a && b
  if (operator === '||') return a || b
  if (operator.startsWith('=')) return equals(a, b)
  if (operator.startsWith('!')) return !equals(a, b)
  return compare(a, b) !== undefined && OPERATORS[operator]?.(a, b)
}
