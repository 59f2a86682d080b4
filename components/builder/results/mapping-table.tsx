'use client'
import { KeyRound } from 'lucide-react'
import { CONTROL } from '@/components/ui/field-styles'
import type { MappedColumn } from '@/lib/builder/column-edits'
import { COLUMN_TYPES } from '@/lib/model/schema/table'
import type { Field } from './use-fields'

interface MappingTableProps {
  columns: MappedColumn[]
  fields: Field[]
  onChange(name: string, change: Partial<MappedColumn>): void
}

// The browser's own control: there may be hundreds, each with hundreds of options.
const SELECT = `${CONTROL} h-7! cursor-pointer px-1.5!`

export function MappingTable({ columns, fields, onChange }: MappingTableProps) {
  return (
    <table aria-label="Mapping" className="w-full table-fixed text-left font-mono text-xs">
      <thead className="font-sans text-soft">
        <tr className="*:pb-1.5 *:font-medium">
          <th>Column</th>
          <th className="w-31">Type</th>
          <th className="w-48">Field</th>
          <th className="w-32">Example</th>
        </tr>
      </thead>
      <tbody>
        {columns.map(({ name, type, field, key }) => (
          <tr key={name} className="border-t *:py-1 *:pr-2">
            <th scope="row" title={name} className="truncate font-semibold">
              {name} {key && <KeyRound role="img" aria-label="key" className="inline text-accent" />}
            </th>
            <td>
              <select
                aria-label={`Type of ${name}`}
                value={type ?? ''}
                onChange={({ target }) => onChange(name, { type: COLUMN_TYPES.find((each) => each === target.value) })}
                className={SELECT}
              >
                <option value="">automatic</option>
                {COLUMN_TYPES.map((each) => (
                  <option key={each}>{each}</option>
                ))}
              </select>
            </td>
            <td>
              <select
                aria-label={`Field for ${name}`}
                value={field ?? ''}
                onChange={({ target }) => onChange(name, { field: target.value || undefined })}
                className={`${SELECT} ${field === undefined ? 'border-warn! text-warn' : ''}`}
              >
                <option value="">No field: stays null</option>
                {fields.map((each) => (
                  <option key={each.name + each.field}>{each.field}</option>
                ))}
              </select>
            </td>
            <td className="truncate text-soft">{fields.find((each) => each.field === field)?.example}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
