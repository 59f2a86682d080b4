'use client'
import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight, ChevronsUpDown, KeyRound, Table2 } from 'lucide-react'
import { BusyLine } from '@/components/ui/busy-line'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { formatNumber } from '@/components/ui/format'
import { ProblemNotice } from '@/components/ui/notice'
import { useAddress } from '@/components/ui/use-address'
import type { TablePage } from '@/lib/warehouse/browse'
import type { TableView } from '@/lib/warehouse/table-view'
import { DataGrid } from './data-grid'
import { FilterBar } from './filter-bar'

export interface TableRowsProps {
  page: number
  pageSize: number
  view: TableView
  content: TablePage
}

/** One page of a table. The sort, the filters and the page are in the address, and the server applies them. */
export function TableRows({ name, page, pageSize, view, content }: TableRowsProps & { name: string }) {
  const { go, isPending } = useAddress()
  const { columns, rows, hasMore, matches, firstKey, lastKey, problem } = content
  const { sort, filters = [] } = view
  const offset = (page - 1) * pageSize

  function show(change: TableView, to = 1) {
    go({ view: JSON.stringify({ sort, filters, ...change }), page: to > 1 ? String(to) : undefined })
  }

  function sortButton(index: number) {
    const { name: column = '', key } = columns[index] ?? {}
    const own = sort?.column === column ? sort : undefined
    const Icon = own ? (own.descending ? ArrowDown : ArrowUp) : ChevronsUpDown
    return (
      <span className="flex shrink-0 items-center">
        {key && <KeyRound role="img" aria-label="key" className="text-accent" />}
        <Button
          variant="quiet"
          size="icon"
          icon={<Icon className={own ? 'text-accent' : 'text-faint'} />}
          aria-label={own?.descending ? `Stop sorting by ${column}` : `Sort by ${column}${own ? ', descending' : ''}`}
          onPress={() => show({ sort: own?.descending ? undefined : { column, descending: Boolean(own) } })}
        />
      </span>
    )
  }

  const reset = <Button onPress={() => go({ view: undefined, page: undefined })}>Show the whole table</Button>
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      {isPending && <BusyLine />}
      <div className="flex shrink-0 items-start gap-3 border-b px-4 py-2">
        <FilterBar
          columns={columns.map(({ name }) => name)}
          filters={filters}
          onChange={(filters) => show({ filters })}
        />
        <nav aria-label="Pages" className="flex shrink-0 items-center gap-1.5 text-xs text-soft tabular-nums">
          <span className="mr-1.5">
            {rows.length > 0 && `Rows ${formatNumber(offset + 1)}–${formatNumber(offset + rows.length)}`}
            {rows.length > 0 && matches !== undefined && ` of ${formatNumber(matches)}`}
          </span>
          <Button
            size="icon"
            icon={<ChevronLeft />}
            aria-label="Previous page"
            isDisabled={page === 1}
            onPress={() => show(page > 2 ? { before: firstKey } : {}, page - 1)}
          />
          <Button
            size="icon"
            icon={<ChevronRight />}
            aria-label="Next page"
            isDisabled={!hasMore}
            onPress={() => show({ after: lastKey }, page + 1)}
          />
        </nav>
      </div>
      {problem ? (
        <div className="m-auto flex w-full max-w-xl flex-col items-start gap-3 p-6">
          <ProblemNotice problem={problem} />
          {reset}
        </div>
      ) : rows.length > 0 ? (
        <DataGrid
          key={page}
          label={`Rows of ${name}`}
          columns={columns}
          rows={rows}
          offset={offset}
          controlsOf={sortButton}
        />
      ) : page > 1 || filters.length > 0 ? (
        <EmptyState
          icon={<Table2 />}
          title={page > 1 ? 'The rows end before this page' : 'No rows match'}
          action={reset}
        />
      ) : (
        <EmptyState icon={<Table2 />} title="This table is empty" />
      )}
    </div>
  )
}
