'use client'
import { ArrowRight, KeyRound } from 'lucide-react'
import { Button } from '@/components/ui/button'
import { count } from '@/components/ui/format'
import { ColumnControls } from './column-controls'
import { MapColumns } from './map-columns'
import { Scroller } from './scroller'
import { NoRecords, type TableProps } from './table-tab'
import { useColumns } from './use-columns'

const CELL = 'truncate border-b px-2 first:pl-4 last:pr-3'

export function SchemaTab({ preview, table, onShowResponse }: TableProps) {
  const columns = useColumns(table)
  const { all, canEdit, edit } = columns
  const { rows } = table
  const dropped = canEdit ? columns.list('drop') : []
  const isMapped = canEdit && columns.setting('columns') !== undefined
  return (
    <>
      <div className="flex h-10 shrink-0 items-center gap-2 border-b pr-2 pl-4 text-xs text-soft">
        <p className="min-w-0 flex-1 truncate">
          {count(all.length, 'column')}, {isMapped ? 'as listed' : `from ${count(rows.length, 'row')}`}
        </p>
        {isMapped && (
          <Button variant="quiet" size="small" onPress={() => edit((text) => text.unmap())}>
            Use every field
          </Button>
        )}
        {canEdit && <MapColumns table={table} columns={columns} />}
      </div>
      {all.length === 0 ? (
        <NoRecords preview={preview} call={table.call} onShowResponse={onShowResponse} />
      ) : (
        <Scroller label="Schema" className="min-h-0 flex-1 bg-surface">
          <table className="w-full table-fixed border-separate border-spacing-0 text-left font-mono text-xs">
            <thead className="sticky top-0 z-10 bg-canvas font-sans text-soft">
              <tr className="h-8 *:font-medium">
                <th className={CELL}>Field</th>
                <th className={CELL}>Column</th>
                <th className={`${CELL} w-24`}>Type</th>
                <th className={`${CELL} w-13 text-right`}>Nulls</th>
                <th className={CELL}>Example</th>
                <th className={`${CELL} w-17`}>
                  <span className="sr-only">Changes</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {all.map((column, index) => {
                const values = rows.map((row) => row[index]).filter((cell) => cell != null)
                const example = values[0]?.slice(0, 300)
                return (
                  <tr key={column.name} className="group h-8 hover:bg-canvas">
                    <td className={`${CELL} text-soft`} title={column.field ?? undefined}>
                      {column.field ?? <span className="font-sans text-faint italic">no field</span>}
                    </td>
                    <th scope="row" className={`${CELL} font-semibold`} title={column.name}>
                      <ArrowRight className="mr-1.5 inline text-faint" />
                      {column.name}
                    </th>
                    <td className={`${CELL} text-soft`}>{column.type}</td>
                    <td className={`${CELL} text-right ${values.length < rows.length ? '' : 'text-faint'}`}>
                      {rows.length - values.length}
                    </td>
                    <td className={`${CELL} text-soft`} title={example}>
                      {example}
                    </td>
                    <td className={CELL}>
                      {canEdit ? (
                        <ColumnControls column={column} columns={columns} />
                      ) : (
                        column.key && <KeyRound role="img" aria-label="key" className="text-accent" />
                      )}
                    </td>
                  </tr>
                )
              })}
              {dropped.map((field) => (
                <tr key={field} className="h-8 text-faint">
                  <td className={`${CELL} line-through`}>{field}</td>
                  <td colSpan={5} className={`${CELL} font-sans`}>
                    <span className="flex items-center justify-between">
                      Dropped, and never stored
                      <Button
                        variant="quiet"
                        size="small"
                        aria-label={`Restore ${field}`}
                        onPress={() => edit((text) => text.takeFrom('drop', field))}
                      >
                        Restore
                      </Button>
                    </span>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      )}
    </>
  )
}
