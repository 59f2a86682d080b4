import { columnNameOf } from '../../engine/shape/column-name'
import { fieldOf, isObject } from '../../json/value'
import { pointerOf } from '../../model/syntax/path'
import { unlessEmpty } from '../origins'
import { slot } from '../templates'
import { codeOf, type Value } from './jinja/value'
import { typedTemplate } from './jinja/write'
import type { Part } from './part'
import { rootsIn } from './reads'
import type { Scope } from './scope'
import type { Transformed } from './transformations'

/** One of the values that a stream is read for: a parent's key, or an item of a list. */
export interface Partition {
  name: string
  value: Value
  /** The columns in which Inlet puts it by itself. */
  inherited?: string[]
}

interface Loading {
  transformed: Transformed
  partitions: Partition[]
  /** Airbyte keeps the rows that have passed out of a cursor's range, although no position is saved here. */
  keepsRows: boolean
}

export function tableOf(name: string, stream: Part, { transformed, partitions, keepsRows }: Loading, scope: Scope) {
  const { added, dropped, renaming } = transformed
  if (renaming)
    scope.warn(renaming, `${renaming.type()} is left out: the values are the same, under Inlet's own column names.`)
  const add = new Map([...added].map(([column, { value }]) => [column, value]))
  const key = keyOf(stream, transformed, scope)
  // An id may be unique only within its parent, and Airbyte keeps the rows of all parents.
  for (const { name, value, inherited } of key.length > 0 ? partitions : []) {
    const holder = [...add].find(([, each]) => each.code === value.code)?.[0]
    const columns = holder ? [holder] : (inherited ?? [`_${columnNameOf([name])}`])
    if (!holder && !inherited) add.set(columns[0] as string, value)
    key.push(...columns.filter((column) => !key.includes(column)))
  }
  // A field of the response with the same name gives way.
  const replaced = [...added.values()].filter(({ keys, value }) => !isField(value, keys) && mayBeSent(keys, value))
  const rest = {
    key: unlessEmpty(key),
    write: keepsRows && key.length > 0 ? 'merge' : undefined,
    add: unlessEmpty(Object.fromEntries([...add].map(([column, value]) => [column, columnOf(value)]))),
    drop: unlessEmpty([...new Set([...dropped, ...replaced.map(({ keys }) => pointerOf(keys))])]),
  }
  return { table: unlessEmpty(rest) ? { name, ...rest } : name, key }
}

const isField = ({ path }: Value, keys: string[]) => path?.root === 'record' && pointerOf(path.keys) === pointerOf(keys)

/** A nested field that is lifted to its own column's name is that column already. */
const mayBeSent = (keys: string[], { path }: Value) =>
  path?.root !== 'record' || columnNameOf(path.keys) !== columnNameOf(keys)

function columnOf(value: Value) {
  return value.path?.root === 'record'
    ? pointerOf(value.path.keys)
    : { value: typedTemplate(value, codeOf) ?? '{{ null }}' }
}

/** A missing key fails a run here and not in Airbyte, so one that the records seem to lack is left out. */
function keyOf(stream: Part, { added, renaming }: Transformed, scope: Scope): string[] {
  const given = stream.get('primary_key')
  const paths =
    given?.items.map(({ items }) => items.map(({ text }) => text)).filter((keys) => keys.join('') !== '') ?? []
  // Manifests make up keys from the clock, which moves between Airbyte's records and stands still during a run here.
  const madeUp = paths.find((keys) => {
    const value = added.get(columnNameOf(keys))?.value
    return value && (value.constant === null || rootsIn(slot(codeOf(value))).includes('run'))
  })
  if (given && madeUp) {
    scope.warn(given, `"${madeUp.join('.')}" does not tell records apart, so the table has no key.`)
    return []
  }
  const fields = fieldsOf(stream)
  const isDoubtful = (keys: string[]) =>
    !added.has(columnNameOf(keys)) &&
    (renaming
      ? keys.join() !== 'id' && renaming.type() !== 'KeysToSnakeCase'
      : fields.length > 0 && !fields.includes(keys[0] ?? ''))
  const doubtful = paths.find(isDoubtful)
  if (given && doubtful) {
    scope.warn(
      given,
      `The records seem to have no field "${doubtful.join('.')}", so the table has no key.`,
      'If they do, set "key".',
    )
    return []
  }
  return [...new Set(paths.map(columnNameOf))]
}

function fieldsOf(stream: Part): string[] {
  const [loader] = stream.list('schema_loader')
  const properties = fieldOf(loader?.written('schema'), 'properties')
  return isObject(properties) ? Object.keys(properties) : []
}
