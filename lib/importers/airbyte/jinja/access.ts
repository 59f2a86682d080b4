import { fieldOf } from '../../../json/value'
import { identifierOf } from '../../names'
import { Unsupported } from '../refusal'
import { bare, choose, isPresent, predicate } from './logic'
import { call, codeOf, constant, infix, isConstant, operand, UNDEFINED, type Value } from './value'

export function member(whole: Value, key: string): Value {
  const owner = bare(whole)
  const known = owner.fields?.(key)
  if (known) return known
  if (isConstant(owner)) return found(fieldOf(owner.constant, key))
  if (owner.kind === 'time' || owner.kind === 'date' || key.includes('`'))
    throw new Unsupported(`The field "${key}" of this value has no equal in Inlet.`)
  return inside(owner, key, `${operand(owner)}.${identifierOf(key) === key ? key : `\`${key}\``}`)
}

/** `owner[key]` */
export function subscript(whole: Value, key: Value): Value {
  if (typeof key.constant === 'string') return member(whole, key.constant)
  const owner = bare(whole)
  if (owner.kind === 'text') return { ...call('substring', 'text', owner, key, constant(1)) }
  if (typeof key.constant !== 'number') {
    if (key.kind !== 'number' && owner.kind !== 'list')
      return { ...call('lookup', undefined, owner, key), gap: 'missing' }
    // Inside brackets, names would be read from the element.
    return { code: `($at := ${call('number', 'number', key).code}; ${operand(owner)}[$at])`, gap: 'missing' }
  }
  if (Array.isArray(owner.constant)) return found(owner.constant.at(key.constant))
  // A second pair of brackets would pick among the matches of the first.
  const list = owner.code.endsWith(']') ? `(${owner.code})` : operand(owner)
  const element = inside(owner, String(key.constant), `${list}[${key.constant}]`)
  return { ...element, kind: owner.code.startsWith('$split(') ? 'text' : undefined }
}

/** `text[start:stop]` */
export function slice(owner: Value, start = constant(0), stop?: Value): Value {
  const [from, to] = [start.constant, stop?.constant]
  if (owner.kind === 'list' || typeof from !== 'number' || (stop && typeof to !== 'number'))
    throw new Unsupported('Only text can be sliced, and only at fixed places.')
  if (typeof owner.constant === 'string') return constant(owner.constant.slice(from, to as number | undefined))
  const end = typeof to === 'number' && (to < 0 ? infix(call('length', 'number', owner), '-', constant(-to)) : stop)
  if (from < 0 && end) throw new Unsupported('A slice that starts from the end can have no stop.')
  const head = end ? call('substring', 'text', owner, constant(0), end) : owner
  return from === 0 ? head : call('substring', 'text', head, start)
}

/** `item in container` */
export function contains(whole: Value, item: Value): Value {
  const container = bare(whole)
  if (container.kind === 'list') return infix(item, 'in', container, 'boolean')
  const isMap = container.kind === 'object' || container.fields !== undefined
  if (isMap && typeof item.constant === 'string') return isPresent(member(container, item.constant))
  return predicate('includes', container, item)
}

/** The length of text, a list or an object. */
export function sizeOf(value: Value): Value {
  const name = value.kind === 'list' ? 'count' : 'size'
  return { ...call(name, 'number', bare(value)), gap: undefined }
}

/** A list with some elements known only at run time. */
export function listOfValues(items: Value[]): Value {
  if (items.every(isConstant)) return constant(items.map((item) => item.constant))
  return { code: `[${items.map(codeOf).join(', ')}]`, kind: 'list' }
}

export function objectOfValues(entries: [Value, Value][]): Value {
  if (entries.every(([key, value]) => typeof key.constant === 'string' && isConstant(value)))
    return constant(Object.fromEntries(entries.map(([key, value]) => [key.constant, value.constant])))
  return {
    code: `{ ${entries.map(([key, value]) => `${operand(key)}: ${operand(value)}`).join(', ')} }`,
    kind: 'object',
  }
}

/** Python's `max` and `min`. */
export function extreme(operator: '>=' | '<=', values: Value[]): Value {
  const [only] = values
  const known = values.flatMap((value) => value.constant ?? null)
  if (known.every((each) => typeof each === 'number'))
    return constant(Math[operator === '>=' ? 'max' : 'min'](...known))
  if (only && values.length === 1) return call(operator === '>=' ? 'highest' : 'min', undefined, only)
  if (operator === '>=') return { ...call('highest', only?.kind, listOfValues(values)), gap: only?.gap && 'null' }
  return values.reduce((a, b) => choose(infix(call('compare', 'number', a, b), '<=', constant(0), 'boolean'), a, b))
}

const found = (value: Value['constant']) => (value === undefined ? UNDEFINED : constant(value))

function inside({ path }: Value, key: string, code: string): Value {
  const isSegment = /(id|key|slug|code|number|token|sid|guid)$/i.test(key)
  return { code, gap: 'missing', path: path && { root: path.root, keys: [...path.keys, key] }, isSegment }
}
