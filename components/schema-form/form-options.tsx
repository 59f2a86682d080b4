'use client'
import { createContext, type ReactNode, use } from 'react'
import type { Shape, ShapeOf } from '@/lib/builder/shape'
import type { KeyPath } from '@/lib/model/errors'

/** One place in the source, and how to present it. */
export interface FieldProps<Is extends Shape['is'] = Shape['is']> {
  shape: ShapeOf<Is>
  path: KeyPath
  label: string
  /** For a row of a map or a list: no visible label or help, and emptying it keeps the entry. */
  compact?: boolean
}

/** Whether this is the value in a map's blank last row, which takes nothing until it has a name. */
export const isUnnamed = (path: KeyPath) => path.at(-1) === ''

/** What a form's user may change about it, at any depth. */
export interface FormOptions {
  /** Another control for a field, chosen by its key or its `shape.kind`. Undefined keeps the usual one, null hides it. */
  control?(field: FieldProps, values: unknown): ReactNode
  /** Values to write when a kind is chosen, by the kind's name. */
  presets?: Record<string, object>
  /** The optional keys of the object at `path` to show unfolded. Default: its secrets. */
  common?(path: KeyPath, value: unknown): string[] | undefined
}

// The usual control comes by context, because it and the controls that hold fields would otherwise import each other.
export const FormOptionsContext = createContext<FormOptions & { Usual(props: FieldProps): ReactNode }>({
  Usual: () => null,
})
export const useFormOptions = () => use(FormOptionsContext)
