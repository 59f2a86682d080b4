'use client'
import type * as z from 'zod'
import { shapeOf } from '@/lib/builder/shape'
import type { KeyPath } from '@/lib/model/errors'
import { Field } from './field'
import { type FormOptions, FormOptionsContext } from './form-options'
import { labelOf } from './labels'
import { UsualField } from './usual-field'

interface SchemaFormProps {
  /** The schema of the object at `path` in the draft. */
  schema: z.core.$ZodType
  path: KeyPath
  /** Which of its keys to show, in order. Default: all. */
  keys?: string[]
  options?: FormOptions
}

/** Controls for part of the draft, made from its schema. Each edit changes one value in the YAML. */
export function SchemaForm({ schema, path, keys, options = {} }: SchemaFormProps) {
  const shape = shapeOf(schema)
  const fields = shape.is === 'object' ? shape.fields() : {}
  return (
    <FormOptionsContext value={{ ...options, Usual: UsualField }}>
      {(keys ?? Object.keys(fields)).map((key) => {
        const field = fields[key]
        return field && <Field key={key} shape={field} path={[...path, key]} label={labelOf(key)} />
      })}
    </FormOptionsContext>
  )
}
