import { namesAt } from '@/lib/builder/completions'
import type { KeyPath } from '@/lib/model/errors'
import { useDraft } from './draft'

/** The names that a template at some place in the draft may read. */
export function useNames() {
  const { source, values } = useDraft()
  return (path: KeyPath) => namesAt(values, path, { secrets: source.secrets, fieldsOf: () => [] })
}
