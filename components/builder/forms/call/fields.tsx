'use client'
import { Field } from '@/components/schema-form/field'
import { labelOf } from '@/components/schema-form/labels'
import { CALL_FIELDS } from '@/lib/builder/call-sections'
import type { Shape } from '@/lib/builder/shape'
import type { KeyPath } from '@/lib/model/errors'

export interface CallProps {
  call: KeyPath
}

/** Some keys of the object at `path`, which is a call unless `shapes` says otherwise. */
export function Fields({ path, keys, shapes }: { path: KeyPath; keys: string[]; shapes?: Record<string, Shape> }) {
  return keys.map((key) => (
    <Field key={key} shape={(shapes ?? CALL_FIELDS)[key] as Shape} path={[...path, key]} label={labelOf(key)} />
  ))
}
