// What Airbyte does to each record, as a table's `add` and `drop`.

import { columnNameOf } from '../../engine/shape/column-name'
import { isNumeric } from '../../json/exact'
import { pointerOf } from '../../model/syntax/path'
import { follow } from './extractor'
import { choose } from './jinja/logic'
import { native, printed } from './jinja/text'
import { call, constant, UNDEFINED, type Value } from './jinja/value'
import type { Part } from './part'
import { at, type Scope } from './scope'

// Inlet names and flattens columns in its own way, so these lose no value by being left out.
const RENAMINGS = ['KeysToLower', 'KeysToSnakeCase', 'KeysReplace', 'FlattenFields', 'DpathFlattenFields']

export interface Added {
  keys: string[]
  value: Value
}

export interface Transformed {
  /** The record, with the added fields. */
  record: Value
  /** By column. */
  added: Map<string, Added>
  dropped: string[]
  /** A transformation after which the manifest's names for fields are not the API's. */
  renaming?: Part
}

export function transform(stream: Part, record: Value, scope: Scope): Transformed {
  const result: Transformed = { record, added: new Map(), dropped: [] }
  for (const step of stream.list('transformations')) {
    if (step.type() === 'AddFields')
      for (const field of step.list('fields')) at(field, () => add(result, field, step, scope))
    else if (step.type() === 'RemoveFields') remove(result, step)
    else if (RENAMINGS.includes(step.type())) {
      result.renaming ??= step
      const { record: before } = result
      result.record = {
        code: '',
        fields: (key) =>
          key === 'id' && step.type().startsWith('KeysTo') ? follow(before, [key]) : renamed(step, key),
      }
    } else step.refuseType()
  }
  return result
}

function renamed(step: Part, key: string): never {
  return step.refuse(`After ${step.type()}, Inlet cannot tell which field of the response "${key}" is.`)
}

function add(result: Transformed, field: Part, step: Part, outer: Scope): void {
  const { record } = result
  const scope = outer.with({ record })
  const keys = field.list('path').map((key) => scope.text(key))
  if (keys.length === 0) field.refuse('"path" is missing.')
  const given = field.get('value')
  let value = given ? typed(scope.value(given), field.get('value_type')?.text) : UNDEFINED
  const condition = step.get('condition')
  if (condition)
    value = choose(scope.with({ value, path: constant(keys) }).condition(condition), value, follow(record, keys))
  result.added.set(columnNameOf(keys), { keys, value })
  result.record = withField(record, keys, value)
}

/** A field that is only copied keeps its type, so that an id still joins to the table that it came from. */
function typed(value: Value, type: string | undefined): Value {
  if (type === 'string')
    return isNumeric(value.constant) || (!value.pieces && printed(value).kind !== 'text')
      ? call('string', 'text', printed(value))
      : printed(value)
  return value.path && type === undefined ? value : native(value)
}

function withField(owner: Value, [key = '', ...rest]: string[], value: Value): Value {
  const own = rest.length === 0 ? value : withField(follow(owner, [key]), rest, value)
  return { ...owner, fields: (name) => (name === key ? own : owner.fields?.(name)) }
}

function remove(result: Transformed, step: Part): void {
  step.get('condition')?.refuse('RemoveFields with a condition has no equal in Inlet.')
  for (const pointer of step.list('field_pointers')) {
    const keys = pointer.items.map(({ text }) => text)
    if (keys.at(-1) === '**' || keys.some((key) => !/^\*\*?$/.test(key) && /[*?[]/.test(key)))
      pointer.refuse('A pattern in a field pointer has no equal in Inlet.')
    const selector = (key: string) => (key === '**' ? '..' : key === '*' ? '[*]' : `[${JSON.stringify(key)}]`)
    result.added.delete(columnNameOf(keys))
    result.dropped.push(keys.includes('**') ? `$${keys.map(selector).join('')}` : pointerOf(keys))
  }
}
