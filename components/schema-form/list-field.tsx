'use client'
import { ArrowDown, ArrowUp, Plus, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useDraft } from '@/components/builder/draft'
import { scalarFrom } from '@/components/builder/forms/settings'
import { Button } from '@/components/ui/button'
import { CommitField } from '@/components/ui/text-field'
import { moveItem } from '@/lib/builder/edit-yaml'
import { blankOf } from './blank'
import { Field } from './field'
import type { FieldProps } from './form-options'
import { Frame, Group, IconButton } from './frame'
import { labelOf, nounOf } from './labels'
import { ObjectFields } from './object-field'
import { useField } from './use-field'

const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value])

export function ListField(props: FieldProps<'list'>) {
  return props.shape.item().is === 'number' ? <NumberList {...props} /> : <ItemList {...props} />
}

function NumberList({ shape, path, label }: FieldProps<'list'>) {
  const { value, error, set } = useField(path)
  const numbersIn = (text: string) => text.split(/[\s,]+/).filter(Boolean)
  return (
    <CommitField
      code
      label={label}
      hint={shape.description}
      error={error}
      placeholder="Numbers, with commas between"
      value={itemsOf(value).join(', ')}
      refuse={(text) => (/^[\d\s,]*$/.test(text) ? undefined : 'Write whole numbers, with commas between.')}
      onCommit={(text) => set(numbersIn(text).length > 0 ? numbersIn(text).map(scalarFrom) : undefined)}
    />
  )
}

function ItemList({ shape, path, label }: FieldProps<'list'>) {
  const draft = useDraft()
  const { value, error, set } = useField(path)
  // Rows are known by position, so after a move or a removal each must forget what it had unfolded.
  const [arrangement, setArrangement] = useState(0)
  const items = itemsOf(value)
  const item = shape.item()
  const noun = nounOf(label)

  function rearrange(index: number, to?: number) {
    setArrangement(arrangement + 1)
    if (to !== undefined) draft.change((text) => moveItem(text, [...path, index], to))
    else draft.set(items.length === 1 ? path : [...path, index], undefined)
  }
  const add = () =>
    Array.isArray(value) ? draft.set([...path, items.length], blankOf(item)) : set([...items, blankOf(item)])

  return (
    <Group label={label} help={shape.description} error={error}>
      {items.map((_, index) => {
        const name = `${labelOf(noun)} ${index + 1}`
        const at = Array.isArray(value) ? [...path, index] : path
        const actions = (
          <>
            {items.length > 1 && (
              <>
                <IconButton
                  label={`Move ${name} up`}
                  icon={<ArrowUp />}
                  isDisabled={index === 0}
                  onPress={() => rearrange(index, index - 1)}
                />
                <IconButton
                  label={`Move ${name} down`}
                  icon={<ArrowDown />}
                  isDisabled={index === items.length - 1}
                  onPress={() => rearrange(index, index + 1)}
                />
              </>
            )}
            <IconButton label={`Remove ${name}`} icon={<X />} onPress={() => rearrange(index)} />
          </>
        )
        return (
          <div key={`${arrangement} ${index}`} className="flex items-start gap-1.5">
            {item.is === 'object' ? (
              <ItemFrame shape={item} path={at} label={name} actions={actions} />
            ) : (
              <>
                <Field compact shape={item} path={at} label={name} />
                <div className="mt-0.5 flex">{actions}</div>
              </>
            )}
          </div>
        )
      })}
      <Button size="small" icon={<Plus />} className="self-start" onPress={add}>
        Add {noun}
      </Button>
    </Group>
  )
}

function ItemFrame({ shape, path, label, actions }: FieldProps<'object'> & { actions: ReactNode }) {
  return (
    <Frame label={label} error={useField(path).error} actions={actions}>
      <ObjectFields shape={shape} path={path} />
    </Frame>
  )
}
