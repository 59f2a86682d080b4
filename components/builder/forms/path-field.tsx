'use client'
import type { FieldProps } from '@/components/schema-form/form-options'
import { TextValueField } from '@/components/schema-form/scalar-fields'
import { PathMatch, PickButton } from '../path-picker'

/** The control of every field of kind `path` in a call's form: typed or picked, with what it matches. */
export function PathField(field: FieldProps) {
  const { shape, path, label, compact } = field
  return (
    <TextValueField
      {...field}
      hint={<PathMatch path={path} otherwise={compact ? undefined : shape.description} />}
      action={<PickButton path={path} label={label} compact={compact} />}
    />
  )
}
