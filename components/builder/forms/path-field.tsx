'use client'
import type { FieldProps } from '@/components/schema-form/form-options'
import { TextValueField } from '@/components/schema-form/scalar-fields'
import { useField } from '@/components/schema-form/use-field'
import type { KeyPath } from '@/lib/model/errors'
import { TARGETS } from '../picking'
import { PathSetting } from './settings'

/** The control of every field of kind `path` in a call's form. `path` is the field's, and starts with `call`. */
export function PathField({ call, ...field }: FieldProps & { call: KeyPath }) {
  const { error } = useField(field.path)
  const setting = field.path.slice(call.length).join('.')
  const target = Object.values(TARGETS).find((target) => target.setting.join('.') === setting)
  if (!target) return <TextValueField {...field} />
  return <PathSetting label={field.label} hint={field.shape.description} error={error} call={call} target={target} />
}
