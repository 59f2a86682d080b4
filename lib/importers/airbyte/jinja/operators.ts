import { isEqual } from '../../../json/value'
import { Unsupported } from '../refusal'
import { contains } from './access'
import { and, choose, equal, isNone, not, or } from './logic'
import { concatenate } from './text'
import { isTime, shift } from './times'
import { call, constant, infix, isConstant, type Value } from './value'

const FOLDS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
}

export function binary(left: Value, operator: string, right: Value): Value {
  switch (operator) {
    case 'and':
      return and(left, right)
    case 'or':
      return or(left, right)
    case 'in':
      return contains(right, left)
    case 'not in':
      return not(contains(right, left))
    case '==':
      return same(left, right)
    case '!=':
      return not(same(left, right))
    case '<':
    case '<=':
    case '>':
    case '>=':
      return isTime(left) || isTime(right)
        ? infix(call('compare', 'number', left, right), operator, constant(0), 'boolean')
        : infix(left, operator, right, 'boolean')
    case '~':
      return concatenate([left, right])
    default:
      return arithmetic(left, operator, right)
  }
}

function same(left: Value, right: Value): Value {
  if (right.constant === null) return isNone(left)
  return isConstant(left) && isConstant(right) ? constant(isEqual(left.constant, right.constant)) : equal(left, right)
}

function arithmetic(left: Value, operator: string, right: Value): Value {
  const either = (kind: Value['kind']) => left.kind === kind || right.kind === kind
  const [a, b] = [left.constant, right.constant]
  const folded = typeof a === 'number' && typeof b === 'number' ? FOLDS[operator]?.(a, b) : undefined
  if (Number.isSafeInteger(folded)) return constant(folded as number)
  if (isTime(left) && (operator === '+' || operator === '-')) return shift(left, operator, right)
  if (operator === '+' && either('text')) return concatenate([left, right])
  if (operator === '+' && either('list')) return call('append', 'list', left, right)
  if (either('text') || either('list') || either('period') || isTime(right))
    throw new Unsupported(`Jinja's ${operator} on what is not a number has no equal in Inlet.`)
  if (operator === '//') return call('floor', 'number', infix(left, '/', right))
  if (operator === '**') return call('power', 'number', left, right)
  const result = infix(left, operator, right, 'number')
  if (operator !== '+' || either('number')) return result
  return choose(equal(call('type', 'text', left), constant('string')), concatenate([left, right]), result)
}
