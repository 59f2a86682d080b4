import type { KeyPath } from '../model/errors'
import { keysAt, valueAt } from './edit-yaml'

/** For each kind of look at the API, the settings of a call that do not change what it shows. */
const IGNORED = {
  test: [],
  sample: [['records'], ['paginate'], ['table']],
  preview: [
    ['table', 'key'],
    ['table', 'write'],
  ],
} satisfies Record<string, KeyPath[]>

export type ProbeKind = keyof typeof IGNORED

/** Text that changes when an edit could change the result. */
export function fingerprint(kind: ProbeKind, values: unknown, sync?: string): string {
  const connection = keysAt(values, []).map((key) => key !== 'syncs' && [key, valueAt(values, [key])])
  const own = sync === undefined ? null : structuredClone(valueAt(values, ['syncs', sync]))
  for (const path of IGNORED[kind]) {
    const holder = valueAt(own, ['calls', 0, ...path.slice(0, -1)])
    if (holder instanceof Object) Reflect.deleteProperty(holder, path.at(-1) as string)
  }
  return JSON.stringify([connection, own], (_, value) => (typeof value === 'bigint' ? String(value) : value))
}
