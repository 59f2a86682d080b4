'use client'
import { type FieldProps, isUnnamed } from '@/components/schema-form/form-options'
import { useField } from '@/components/schema-form/use-field'
import { PathMatch, PickButton } from '../path-picker'
import { TextSetting } from './settings'

/** The control of every field of kind `path` in a call's form: typed or picked, with what it matches. */
export function PathField({ shape, path, label, compact }: FieldProps) {
  const { error } = useField(path)
  return (
    <TextSetting
      path={path}
      label={label}
      hideLabel={compact}
      keepEmpty={compact || shape.held}
      isReadOnly={isUnnamed(path)}
      placeholder={compact ? 'Path' : undefined}
      hint={<PathMatch path={path} otherwise={compact ? undefined : shape.description} />}
      error={error}
      action={<PickButton path={path} label={label} compact={compact} />}
    />
  )
}
