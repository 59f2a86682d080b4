'use client'
import type { ReactNode } from 'react'
import { useDraft } from '@/components/builder/draft'
import { type FieldProps, useFormOptions } from './form-options'

/** The control for one place: the form's own choice, or else the usual one for its shape. */
export function Field(props: FieldProps): ReactNode {
  const { values } = useDraft()
  const { control, Usual } = useFormOptions()
  const own = control?.(props, values)
  return own === undefined ? <Usual {...props} /> : own
}
