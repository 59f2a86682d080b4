'use client'
import type { ReactNode } from 'react'
import { useDraft } from '@/components/builder/draft'
import type { KeyPath } from '@/lib/model/errors'
import { type FieldProps, useFormOptions } from './form-options'

/** The control for one place: the form's own choice, or else the usual one for its shape. */
export function Field(props: FieldProps): ReactNode {
  const { values } = useDraft()
  const { control, Usual } = useFormOptions()
  const own = control?.(props, values)
  return (
    <Place path={props.path} kind={props.shape.kind}>
      {own === undefined ? <Usual {...props} /> : own}
    </Place>
  )
}

/** Says which key the controls inside it set, so that a problem can lead to them, and names can be completed. */
export function Place({ path, kind, children }: { path: KeyPath; kind?: string; children: ReactNode }) {
  return (
    <div className="contents" data-path={JSON.stringify(path)} data-kind={kind}>
      {children}
    </div>
  )
}
