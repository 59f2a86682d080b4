// Tests and choices, by Python's rules. What is settled at import is worked out, so that it leaves no trace.
import { textOf } from '../../../json/stringify'
import { isObject } from '../../../json/value'
import { call, codeOf, constant, infix, isConstant, NONE, operand, type Value } from './value'

export const [TRUE, FALSE] = [constant(true), constant(false)]

export const predicate = (name: string, ...args: Value[]): Value => ({
  ...call(name, 'boolean', ...args),
  gap: undefined,
})

/** Undefined if only a run can tell. */
export function truthOf(value: Value): boolean | undefined {
  if (!isConstant(value)) return value.code === '' ? true : undefined
  const known = value.constant
  return Array.isArray(known) || isObject(known) ? Object.keys(known).length > 0 : Boolean(known)
}

export const bare = (value: Value) => value.bare ?? value

export function not(value: Value): Value {
  const truth = truthOf(value)
  if (truth !== undefined) return constant(!truth)
  return { ...predicate('not', bare(value)), ...(value.kind === 'boolean' && negations.get(value)) }
}

const negations = new WeakMap<Value, Value>()

/** A test whose opposite reads better than `$not` of it. */
function withOpposite(test: Value, opposite: Value): Value {
  negations.set(test, opposite)
  return test
}

export const equal = (a: Value, b: Value) => withOpposite(infix(a, '=', b, 'boolean'), infix(a, '!=', b, 'boolean'))

/** Joins tests, of which only the truth matters. */
function join(operator: 'and' | 'or', tests: Value[]): Value {
  const decisive = operator === 'or'
  if (tests.some((test) => truthOf(test) === decisive)) return constant(decisive)
  const open = [
    ...new Map(tests.filter((test) => truthOf(test) === undefined).map((test) => [test.code, bare(test)])).values(),
  ]
  if (open.length <= 1) return open[0] ?? constant(!decisive)
  const spell = (test: Value) => (/ (or|and|\?[?:]?) /.test(test.code) ? operand(test) : codeOf(test))
  return { code: open.map(spell).join(` ${operator} `), kind: 'boolean', isLoose: true }
}

export const all = (...tests: Value[]) => join('and', tests)
export const any = (...tests: Value[]) => join('or', tests)

function either(a: Value, b: Value, code: string): Value {
  const [first, second] = [a, b].filter((each) => each.constant !== null)
  return {
    code,
    isLoose: true,
    kind: !second || first?.kind === second.kind ? first?.kind : undefined,
    gap: a.gap === 'missing' || b.gap === 'missing' ? 'missing' : (a.gap ?? b.gap) && 'null',
    gapIsNone: a.gapIsNone || b.gapIsNone,
    isSegment: [a, b].every((each) => each.isSegment || (isConstant(each) && !/[/?]/.test(textOf(each.constant)))),
  }
}

export function choose(test: Value, yes: Value, no: Value): Value {
  const truth = truthOf(test)
  if (truth !== undefined) return truth ? yes : no
  const spelled = / \?[?:]? /.test(bare(test).code) ? operand(bare(test)) : codeOf(bare(test))
  return either(yes, no, `${spelled} ? ${operand(yes)} : ${operand(no)}`)
}

export function or(a: Value, b: Value): Value {
  if (truthOf(a) !== undefined) return truthOf(a) ? a : b
  if (a.kind === 'boolean' && b.kind === 'boolean') return any(a, b)
  const first = { ...bare(a), gap: undefined, gapIsNone: undefined }
  return { ...either(first, b, `${operand(first)} ?: ${operand(b)}`), bare: truthOf(b) === false ? bare(a) : undefined }
}

export function and(a: Value, b: Value): Value {
  return a.kind === 'boolean' && b.kind === 'boolean' ? all(a, b) : choose(a, b, a)
}

/** Whether a field or a setting is there, even if as null. */
export function isPresent(value: Value): Value {
  if (isConstant(value)) return constant(value.constant !== null || value.gapIsNone === true)
  if (value.gap === 'unset') return withOpposite(not(predicate('isEmpty', value)), predicate('isEmpty', value))
  return value.gap === 'missing' ? predicate('exists', value) : TRUE
}

export const isDefined = (value: Value) => (value.gapIsNone ? TRUE : isPresent(value))

export function isNone(value: Value): Value {
  if (isConstant(value)) return constant(value.constant === null && value.gapIsNone === true)
  if (value.code === '') return FALSE
  if (value.gap === 'unset') return value.gapIsNone ? not(isPresent(value)) : FALSE
  const isUndefined = value.gap === 'missing' && !value.gapIsNone
  return isUndefined ? equal(call('type', 'text', value), constant('null')) : equal(value, NONE)
}

/** A value, or another if it is not there. */
export function orElse(value: Value, fallback: Value): Value {
  const present = isPresent(value)
  if (isConstant(present)) return present.constant ? value : fallback
  if (fallback.constant === null) return { ...value, gapIsNone: fallback.gapIsNone }
  const given = { ...value, gap: undefined }
  const result =
    value.gap === 'missing'
      ? either(given, fallback, `${operand(value)} ?? ${operand(fallback)}`)
      : value.kind === 'text'
        ? or(value, fallback)
        : choose(not(present), fallback, given)
  return { ...result, bare: truthOf(fallback) === false ? value : undefined }
}
