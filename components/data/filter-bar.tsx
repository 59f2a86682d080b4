'use client'
import { ListFilter, X } from 'lucide-react'
import { useState } from 'react'
import { Dialog, DialogTrigger, Popover } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { Select } from '@/components/ui/select'
import { TextField } from '@/components/ui/text-field'
import { type Filter, OPERATORS, type Operator, takesValue } from '@/lib/warehouse/table-view'

const CONDITIONS = Object.entries(OPERATORS).map(([id, label]) => ({ id, label }))

interface FilterBarProps {
  columns: string[]
  filters: Filter[]
  onChange(filters: Filter[]): void
}

export function FilterBar({ columns, filters, onChange }: FilterBarProps) {
  return (
    <div className="flex min-w-0 flex-1 flex-wrap items-center gap-1.5">
      <DialogTrigger>
        <Button size="small" icon={<ListFilter />}>
          Filter
        </Button>
        <Popover placement="bottom start" offset={4} className="w-72 rounded-lg border bg-raised p-3 shadow-overlay">
          <Dialog aria-label="New filter" className="outline-none">
            {({ close }) => (
              <FilterForm
                columns={columns}
                onAdd={(filter) => {
                  close()
                  onChange([...filters, filter])
                }}
              />
            )}
          </Dialog>
        </Popover>
      </DialogTrigger>
      {filters.map(({ column, operator, value }, index) => {
        const words = `${column} ${OPERATORS[operator]} ${takesValue(operator) ? value || "''" : ''}`.trim()
        return (
          <span
            key={index}
            className="flex h-7 items-center rounded-md bg-accent-wash pl-2 font-mono text-xs text-accent"
          >
            <span className="max-w-64 truncate" title={words}>
              {words}
            </span>
            <Button
              variant="quiet"
              size="icon"
              icon={<X />}
              aria-label={`Remove ${words}`}
              onPress={() => onChange(filters.toSpliced(index, 1))}
            />
          </span>
        )
      })}
    </div>
  )
}

function FilterForm({ columns, onAdd }: { columns: string[]; onAdd(filter: Filter): void }) {
  const [filter, setFilter] = useState<Filter>({ column: columns[0] ?? '', operator: 'is', value: '' })
  const change = (part: Partial<Filter>) => setFilter({ ...filter, ...part })
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault()
        onAdd(filter)
      }}
    >
      <Select
        label="Column"
        options={columns.map((id) => ({ id, label: id }))}
        value={filter.column}
        onChange={(column) => change({ column })}
      />
      <Select
        label="Condition"
        options={CONDITIONS}
        value={filter.operator}
        onChange={(id) => change({ operator: id as Operator })}
      />
      {takesValue(filter.operator) && (
        <TextField code label="Value" value={filter.value} onChange={(value) => change({ value })} />
      )}
      <Button type="submit" variant="primary">
        Add filter
      </Button>
    </form>
  )
}
