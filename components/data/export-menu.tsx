'use client'
import { Download } from 'lucide-react'
import { Menu, MenuItem, MenuTrigger, Popover, Text } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { queryOf } from '@/components/ui/query-of'
import type { ExportFormat } from '@/lib/warehouse/export/formats'

const CHOICES: Record<ExportFormat, [label: string, hint: string]> = {
  csv: ['CSV for spreadsheets', 'Text is kept from becoming a formula'],
  'plain-csv': ['CSV for programs', 'Every value as it is'],
  ndjson: ['NDJSON', 'One JSON object a line'],
  parquet: ['Parquet', 'Typed columns, for DuckDB, Spark or pandas'],
}

export function ExportMenu({ sourceId, ...what }: { sourceId: string; table: string; environment?: string }) {
  // The answer is an attachment, so the page stays, and the browser shows that it is waiting.
  const save = (format: string) =>
    window.location.assign(`/api/sources/${sourceId}/export${queryOf({ ...what, format })}`)
  return (
    <MenuTrigger>
      <Button size="small" icon={<Download />}>
        Export
      </Button>
      <Popover placement="bottom end" offset={4} className="rounded-lg border bg-raised shadow-overlay">
        <Menu onAction={(format) => save(String(format))} className="p-1 outline-none">
          {Object.entries(CHOICES).map(([format, [label, hint]]) => (
            <MenuItem
              key={format}
              id={format}
              textValue={label}
              className="flex cursor-pointer flex-col rounded-md px-2 py-1.5 outline-none data-focused:chosen-item"
            >
              <Text slot="label">{label}</Text>
              <Text slot="description" className="text-xs text-faint">
                {hint}
              </Text>
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  )
}
