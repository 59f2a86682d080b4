import Link from 'next/link'
import { Badge } from '@/components/ui/badge'
import { Card, TABLE, TEXT_LINK } from '@/components/ui/card'
import { count, formatNumber } from '@/components/ui/format'
import { queryOf } from '@/components/ui/query-of'
import type { Run } from '@/lib/store/runs'
import type { RunSummary } from '@/lib/warehouse/run-sync'

const CHANGES = ['added', 'changed', 'deleted'] as const

/** What a run did to each table, and to its columns. */
export function RunTables({ run: { sourceId, environment }, summary }: { run: Run; summary: RunSummary }) {
  const { tables, files, deliveries = [], resumedRows } = summary
  const schemaChanges = tables.flatMap(({ name, schemaChanges }) => schemaChanges.map((change) => ({ name, change })))
  const notes = [
    resumedRows !== undefined && `It carried on from a checkpoint that held ${count(resumedRows, 'row')}.`,
    files && `Kept ${count(files.count, 'file')}.`,
    ...deliveries.map(({ what, written, location }) => `Wrote ${count(written, `${what} file`)} to ${location}.`),
  ].filter((note) => typeof note === 'string')
  return (
    <Card title="Tables" aside={schemaChanges.length === 0 && <p className="text-xs text-faint">No schema changes</p>}>
      {tables.length > 0 && (
        <table className={TABLE}>
          <thead>
            <tr className="capitalize">
              <th>Table</th>
              {['loaded', ...CHANGES].map((heading) => (
                <th key={heading} className="w-28 text-right">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tables.map(({ name, write, rows, changes }) => (
              <tr key={name}>
                <td>
                  <div className="flex items-center gap-2">
                    <Link
                      href={`/sources/${sourceId}/data${queryOf({ table: name, environment })}`}
                      prefetch={false}
                      className={`${TEXT_LINK} wrap-anywhere`}
                    >
                      {name}
                    </Link>
                    <Badge>{write}</Badge>
                  </div>
                </td>
                <td className="text-right">{formatNumber(rows)}</td>
                {CHANGES.map((kind) => (
                  <td key={kind} className={`text-right ${changes?.[kind] ? '' : 'text-faint'}`}>
                    {formatNumber(changes?.[kind] ?? 0)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {schemaChanges.length > 0 && (
        <div className="border-t px-4 py-3">
          <h3 className="text-xs font-medium text-faint">Schema changes</h3>
          <ul className="mt-1 flex flex-col gap-0.5 wrap-anywhere">
            {schemaChanges.map(({ name, change }) => (
              <li key={name + change}>
                {tables.length > 1 && <span className="text-faint">{name}: </span>}
                {change}
              </li>
            ))}
          </ul>
        </div>
      )}
      {notes.map((note) => (
        <p key={note} className="border-t px-4 py-2 text-soft wrap-anywhere">
          {note}
        </p>
      ))}
    </Card>
  )
}
