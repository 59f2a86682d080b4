'use client'
import { Plus, X } from 'lucide-react'
import { useState } from 'react'
import { useDraft } from '@/components/builder/draft'
import { Button } from '@/components/ui/button'
import { Folded } from '@/components/ui/folded'
import { Select } from '@/components/ui/select'
import { keysAt } from '@/lib/builder/edit-yaml'
import type { Shape } from '@/lib/builder/shape'
import { blankOf } from './blank'
import { Field } from './field'
import { type FieldProps, useFormOptions } from './form-options'
import { Frame, IconButton } from './frame'
import { labelOf } from './labels'
import { useField } from './use-field'

/** An object in a box of its own. An optional one takes a single line until it is added. */
export function ObjectField({ shape, path, label }: FieldProps<'object'>) {
  const { value, error, set } = useField(path)
  const isAbsent = shape.optional && value === undefined
  const add = (
    <Button
      size="small"
      icon={<Plus />}
      className="mr-1"
      aria-label={`Add ${label}`}
      onPress={() => set(blankOf(shape))}
    >
      Add
    </Button>
  )
  const remove = shape.optional && <IconButton label={`Remove ${label}`} icon={<X />} onPress={() => set(undefined)} />
  return (
    <Frame label={label} help={shape.description} error={error} actions={isAbsent ? add : remove}>
      {!isAbsent && <ObjectFields shape={shape} path={path} />}
    </Frame>
  )
}

type ObjectFieldsProps = Pick<FieldProps<'object'>, 'shape' | 'path'> & { except?: string }

/** An object's fields: those that are required, common or in use, then the rest, folded. */
export function ObjectFields({ shape, path, except }: ObjectFieldsProps) {
  const { value } = useField(path)
  // Settled once, so that a field does not jump out of the fold at its first letter.
  const [inUse, setInUse] = useState(keysAt(value, []))
  const [isFoldOpen, setFoldOpen] = useState(false)
  // What is set from elsewhere, such as by a click in the response, must not stay hidden.
  if (!isFoldOpen && keysAt(value, []).some((key) => !inUse.includes(key))) setInUse([...inUse, ...keysAt(value, [])])
  const common = useFormOptions().common?.(path, value)
  const fields = Object.entries(shape.fields()).filter(([key]) => key !== except && !shape.oneOf.includes(key))
  const isUpFront = ([key, field]: [string, Shape]) =>
    !field.optional || inUse.includes(key) || (common ? common.includes(key) : field.secret)
  const rest = fields.filter((entry) => !isUpFront(entry))
  const show = ([key, field]: [string, Shape]) => (
    <Field key={key} shape={field} path={[...path, key]} label={labelOf(key)} />
  )
  if (shape.oneOf.length === 0 && fields.length <= FEW) return fields.map(show)
  return (
    <>
      {shape.oneOf.length > 0 && <OneOf shape={shape} path={path} />}
      {fields.filter(isUpFront).map(show)}
      {rest.length > 0 && (
        <Folded lazy title="More options" onToggle={setFoldOpen}>
          {rest.map(show)}
        </Folded>
      )}
    </>
  )
}

/** Folding saves nothing among this many fields. */
const FEW = 4

function OneOf({ shape, path }: ObjectFieldsProps) {
  const { values, set } = useDraft()
  const [last, setLast] = useState(shape.oneOf[0] as string)
  const written = shape.oneOf.filter((key) => keysAt(values, path).includes(key))
  const chosen = written[0] ?? last
  const fields = shape.fields()
  function choose(key: string) {
    setLast(key)
    for (const other of written) if (other !== key) set([...path, other], undefined)
    if (!written.includes(key)) set([...path, key], blankOf(fields[key] as Shape))
  }
  return (
    <>
      <Select
        label="Given as"
        options={shape.oneOf.map((id) => ({ id, label: labelOf(id) }))}
        value={chosen}
        onChange={choose}
      />
      <Field
        key={chosen}
        shape={{ ...(fields[chosen] as Shape), optional: false }}
        path={[...path, chosen]}
        label={labelOf(chosen)}
      />
    </>
  )
}
