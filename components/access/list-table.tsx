import type { ReactNode } from 'react'
import { FLUID_TABLE } from '@/components/ui/card'

export const formatTime = (time: Date) => time.toISOString().slice(0, 19).replace('T', ' ')

/** The heading of a column named "Actions" is for screen readers alone. */
export function ListTable({ label, columns, children }: { label: string; columns: string[]; children: ReactNode }) {
  return (
    <div className="relative overflow-x-auto rounded-xl border bg-surface shadow-control">
      <table aria-label={label} className={FLUID_TABLE}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} className="whitespace-nowrap">
                <span className={column === 'Actions' ? 'sr-only' : undefined}>{column}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  )
}
