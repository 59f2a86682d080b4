import type { ReactNode } from 'react'

export const formatTime = (time: Date) => time.toISOString().slice(0, 19).replace('T', ' ')

/** The heading of a column named "Actions" is for screen readers alone. */
export function ListTable({ label, columns, children }: { label: string; columns: string[]; children: ReactNode }) {
  return (
    <div className="relative overflow-x-auto rounded-xl border bg-surface shadow-control">
      <table aria-label={label} className="w-full text-left [&_td]:border-t [&_td]:px-4 [&_td]:py-2.5">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} className="px-4 py-2 text-xs font-medium whitespace-nowrap text-faint">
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
