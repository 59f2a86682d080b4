'use client'
import type { ReactNode } from 'react'
import { Label, RadioButton, RadioField, RadioGroup, Text } from 'react-aria-components'
import { HINT, LABEL } from './field-styles'
import type { Option } from './select'

interface SegmentedProps<Id extends string> {
  label: string
  hideLabel?: boolean
  /** An option with an icon shows the icon alone. */
  options: readonly (Option<Id> & { icon?: ReactNode })[]
  value: string
  onChange(id: Id): void
}

/** A choice among a few, all in view. */
export function Segmented<Id extends string>({ label, hideLabel, options, value, onChange }: SegmentedProps<Id>) {
  const hint = options.find(({ id }) => id === value)?.hint
  return (
    <RadioGroup
      orientation="horizontal"
      value={value}
      onChange={(id) => onChange(id as Id)}
      className="relative flex flex-col gap-1.5"
    >
      <Label className={hideLabel ? 'sr-only' : LABEL}>{label}</Label>
      <div className="flex rounded-lg bg-wash p-0.5">
        {options.map(({ id, label, icon }) => (
          <RadioField key={id} value={id} className="flex-1">
            <RadioButton
              className={`flex cursor-pointer items-center justify-center rounded-md border border-transparent text-xs font-medium whitespace-nowrap text-soft hover:text-ink data-selected:border-edge data-selected:bg-surface data-selected:text-ink data-selected:shadow-control ${hideLabel ? 'h-6' : 'h-7'} ${icon ? 'w-6.5' : 'px-2.5'}`}
            >
              {icon && <span title={label}>{icon}</span>}
              <span className={icon ? 'sr-only' : undefined}>{label}</span>
            </RadioButton>
          </RadioField>
        ))}
      </div>
      {hint && (
        <Text slot="description" className={HINT}>
          {hint}
        </Text>
      )}
    </RadioGroup>
  )
}
