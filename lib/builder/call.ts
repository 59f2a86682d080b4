import type { KeyPath } from '../model/errors'
import { keysAt, valueAt } from './edit-yaml'

/** The call that a sync's form and results are about. */
export const firstCall = (sync: string): KeyPath => ['syncs', sync, 'calls', 0]

export function methodOf(values: unknown, call: KeyPath): string {
  const hasBody = keysAt(values, call).some((key) => ['json', 'form', 'body'].includes(key))
  return String(valueAt(values, [...call, 'method']) ?? (hasBody ? 'POST' : 'GET')).toUpperCase()
}
