'use client'
import { Check, ChevronDown } from 'lucide-react'
import {
  Select as AriaSelect,
  Button,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
  SelectValue,
  Text,
} from 'react-aria-components'
import { CONTROL, HINT, LABEL } from './field-styles'

export interface Option<Id extends string = string> {
  id: Id
  label: string
  hint?: string
}

interface SelectProps {
  label: string
  hideLabel?: boolean
  options: readonly Option[]
  value: string
  onChange(id: string): void
  className?: string
}

export function Select({ label, hideLabel, options, value, onChange, className = '' }: SelectProps) {
  const chosen = options.find(({ id }) => id === value)
  return (
    <AriaSelect
      value={value}
      onChange={(id) => onChange(String(id))}
      className={`flex min-w-0 flex-col gap-1.5 ${className}`}
    >
      <Label className={hideLabel ? 'sr-only' : LABEL}>{label}</Label>
      <Button className={`${CONTROL} flex cursor-pointer items-center justify-between gap-2`}>
        <SelectValue className="truncate">{chosen?.label ?? value}</SelectValue>
        <ChevronDown className="text-faint" />
      </Button>
      {chosen?.hint && (
        <Text slot="description" className={HINT}>
          {chosen.hint}
        </Text>
      )}
      <Popover offset={4} className="min-w-(--trigger-width) overflow-auto rounded-lg border bg-raised shadow-overlay">
        <ListBox items={options} className="p-1 outline-none">
          {(option) => (
            <ListBoxItem
              textValue={option.label}
              className="group flex cursor-pointer items-center justify-between gap-3 rounded-md px-2 py-1.5 outline-none data-focused:chosen-item"
            >
              <span className="flex flex-col">
                <Text slot="label">{option.label}</Text>
                {option.hint && (
                  <Text slot="description" className={HINT}>
                    {option.hint}
                  </Text>
                )}
              </span>
              <Check className="invisible text-accent group-data-selected:visible" />
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </AriaSelect>
  )
}
