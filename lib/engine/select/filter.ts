import type jsep from 'jsep'
import { isNumeric, JSON_NUMBER, numberFromText } from '../../json/exact'
import { fieldOf, type Json, type JsonObject } from '../../json/value'
import { parseFilter } from '../../model/syntax/path'
import { compare, equals, OPERATORS, type Operand } from '../expression/operators'

/** Decides a JSONPath filter. The library's own evaluator would compare long numbers as doubles. */
export function testFilter(code: string, names: object): boolean {
  return Boolean(evaluate(parseFilter(code), names as JsonObject))
}

function evaluate(expression: jsep.Expression, names: JsonObject): Operand {
  const node = expression as jsep.CoreExpression
  switch (node.type) {
    case 'Identifier':
      return fieldOf(names, node.name === '@' ? '_$_v' : node.name)
    case 'Literal':
      return JSON_NUMBER.test(node.raw) ? numberFromText(node.raw) : (node.value as Json)
    case 'MemberExpression':
      return member(
        evaluate(node.object, names),
        node.computed ? evaluate(node.property, names) : `${node.property.name}`,
      )
    case 'UnaryExpression': {
      const value = evaluate(node.argument, names)
      return node.operator === '!' ? !value : OPERATORS['-']?.(0, value)
    }
    case 'BinaryExpression':
      return combine(node.operator, evaluate(node.left, names), evaluate(node.right, names))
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
