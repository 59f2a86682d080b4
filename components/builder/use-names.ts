import { useRef } from 'react'
import { namesAt } from '@/lib/builder/completions'
import { callIdOf } from '@/lib/model/call-id'
import type { KeyPath } from '@/lib/model/errors'
import { useDraft } from './draft'
import { usePreview } from './results/preview'

/** The names that a template at some place in the draft may read. */
export function useNames() {
  const { source, values } = useDraft()
  const { sync, preview } = usePreview()
  // A half-typed name spoils the preview that would complete it, so what an earlier one showed is kept.
  const known = useRef(new Map<string, (string | null)[]>()).current
  for (const { call, kind, fields } of preview?.tables ?? [])
    if ((kind === 'records' || kind === 'unsaved') && fields.some(Boolean)) known.set(`${sync} ${call}`, fields)
  const fieldsOf = (call: KeyPath) =>
    (known.get(`${call[1]} ${callIdOf(call)}`) ?? []).flatMap((path) => (path ? path.replace(/^\//, '') : []))
  return (path: KeyPath) => namesAt(values, path, { secrets: source.secrets, fieldsOf })
}
