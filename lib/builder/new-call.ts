// What a call starts as, before it has a path.
import { singular } from '../engine/detect/clues'
import { nameOfPath, toName } from '../importers/names'
import type { KeyPath } from '../model/errors'
import { editCall, keyOf, tableNameOf } from './call-edits'
import { keysAt, readValues, setValue, valueAt } from './edit-yaml'
import { unusedName } from './names'
import { tableNamesIn } from './written-tables'

/** Adds a call at the end of a list. `parentColumns` are those that a preview shows for the call above it. */
export function addCall(text: string, list: KeyPath, parentColumns: string[] = []): { text: string; path: KeyPath } {
  const values = readValues(text)
  const path = [...list, keysAt(values, list).length]
  const owner = list.slice(0, -1)
  if (owner.length <= 2) return { text: setValue(text, path, { path: '' }), path }

  const parent = valueAt(values, owner)
  const call = { connection: valueAt(parent, ['connection']), path: '' }
  if (list.at(-1) === 'steps') return { text: setValue(text, path, call), path }

  const parentTable = tableNameOf(parent)
  const noun = singular(parentTable ?? nameOfPath(String(valueAt(parent, ['path']) ?? '')))
  const name = unusedName(toName(`${noun}_details`, 'details'), tableNamesIn(values))
  // A parent's key is what ties another table to it.
  const needsKey = parentTable !== undefined && keyOf(parent).length === 0 && parentColumns.includes('id')
  const keyed = needsKey ? editCall(text, owner, [{ path: ['table', 'key'], value: ['id'] }]) : text
  return { text: setValue(keyed, path, { ...call, table: { name } }), path }
}

/** The name that a call's path suggests for its table, if it suggests one that is free. */
export function tableNameForPath(values: unknown, call: KeyPath): string | undefined {
  const path = String(valueAt(values, [...call, 'path']) ?? '').replace(/\{\{.*?\}\}|\?.*/g, '')
  const name = /(^|\/)[a-z]/i.test(path) ? nameOfPath(path) : undefined
  return name && !tableNamesIn(values).includes(name) ? name : undefined
}
