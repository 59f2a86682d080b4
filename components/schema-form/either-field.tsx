'use client'
import { Button } from 'react-aria-components'
import { keysAt, valueAt } from '@/lib/builder/edit-yaml'
import { formOf, type Shape } from '@/lib/builder/shape'
import { blankOf } from './blank'
import { Field } from './field'
import { type FieldProps, isUnnamed } from './form-options'
import { useField } from './use-field'

/** A value with a short and a long form. The short one stands for the first key of the long one. */
export function EitherField({ shape, ...props }: FieldProps<'either'>) {
  const { value, set } = useField(props.path)
  const form = formOf(shape, value)
  const { description, optional } = shape
  const long = shape.options.find((option) => option.is === 'object')
  const short = shape.options.find((option) => option.is === 'text')
  const [firstKey = '', first] = Object.entries(long?.fields() ?? {})[0] ?? []
  const carries = first?.is === 'text' && first.kind === short?.kind
  const losesNothing = keysAt(value, []).every((key) => carries && key === firstKey)

  const lengthen = () => set(carries && typeof value === 'string' ? { [firstKey]: value } : blankOf(long as Shape))
  const shorten = () => set(valueAt(value, [firstKey]) ?? (optional ? undefined : ''))
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1">
      <Field {...props} shape={{ ...form, description, optional }} />
      {long && !isUnnamed(props.path) && (form !== long || (short && losesNothing)) && (
        <Button
          className="w-fit cursor-pointer rounded-sm text-xs font-medium text-accent hover:underline"
          aria-label={`${form === long ? 'Fewer' : 'More'} settings for ${props.label}`}
          onPress={form === long ? shorten : lengthen}
        >
          {form === long ? 'Fewer settings' : 'More settings'}
        </Button>
      )}
    </div>
  )
}
