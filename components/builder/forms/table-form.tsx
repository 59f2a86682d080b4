'use client'
import { Segmented } from '@/components/ui/segmented'
import { CommitField, TextField } from '@/components/ui/text-field'
import type { KeyPath } from '@/lib/model/errors'
import { useTable } from '../use-table'

const WRITE_MODES = [
  { id: 'replace', label: 'Replace', hint: 'Each run replaces all the rows, in one step.' },
  { id: 'append', label: 'Append', hint: 'Each run adds its rows to those already there.' },
  { id: 'merge', label: 'Merge', hint: 'Each run updates rows by their key, and adds new ones.' },
]

export function TableForm({ call }: { call: KeyPath }) {
  const table = useTable(call)
  return (
    <>
      <div className="flex gap-1.5">
        <TextField code label="Table name" value={table.name} onChange={table.setName} />
        <CommitField
          code
          label="Key columns"
          placeholder="id, or several"
          value={table.key.join(', ')}
          onCommit={(text) =>
            table.setKey(
              text
                .split(/[,;]/)
                .map((name) => name.trim())
                .filter(Boolean),
            )
          }
        />
      </div>
      <Segmented label="Write mode" options={WRITE_MODES} value={table.write} onChange={table.setWrite} />
    </>
  )
}
