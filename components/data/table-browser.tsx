import { Table2 } from 'lucide-react'
import Link from 'next/link'
import { Age } from '@/components/runs/run-status'
import { EmptyState } from '@/components/ui/empty-state'
import { count, formatNumber } from '@/components/ui/format'
import { PaneHeader } from '@/components/ui/pane'
import { Sidebar, SidebarHeading, sideLinkClasses } from '@/components/ui/sidebar'
import type { LoadedTable, TablePage } from '@/lib/warehouse/browse'
import { DataGrid } from './data-grid'
import { ExportMenu } from './export-menu'
import { Pager } from './pager'

interface TableBrowserProps {
  sourceId: string
  schema: string
  tables: LoadedTable[]
  table: LoadedTable
  page: number
  pageSize: number
  content: TablePage
}

const hrefOf = (table: string, page = 1) => `?${new URLSearchParams({ table, page: String(page) })}`

export function TableBrowser({
  sourceId,
  schema,
  tables,
  table: { name: table, loadedAt },
  page,
  pageSize,
  content,
}: TableBrowserProps) {
  const { columns, rows, total } = content
  const offset = (page - 1) * pageSize

  return (
    <>
      <Sidebar label="Tables">
        <SidebarHeading>Tables</SidebarHeading>
        {tables.map(({ name, rows }) => (
          <Link
            key={name}
            href={hrefOf(name)}
            prefetch={false}
            aria-current={name === table}
            className={sideLinkClasses}
          >
            <Table2 />
            <span className="flex-1 truncate">{name}</span>
            <span className="text-2xs font-normal text-faint tabular-nums">{formatNumber(rows)}</span>
          </Link>
        ))}
      </Sidebar>
      <div className="flex min-w-0 flex-1 flex-col bg-surface">
        <PaneHeader>
          <h1 className="truncate font-semibold">
            <span className="font-normal text-faint">{schema}.</span>
            {table}
          </h1>
          <p className="mr-auto shrink-0 text-xs text-faint">
            {count(total, 'row')} · {count(columns.length, 'column')} · loaded <Age since={loadedAt} />
          </p>
          <Pager noun="Rows" page={page} pageSize={pageSize} total={total} hrefOf={(to) => hrefOf(table, to)} />
          <ExportMenu sourceId={sourceId} table={table} />
        </PaneHeader>
        {rows.length > 0 ? (
          <DataGrid
            key={`${table} ${page}`}
            label={`Rows of ${table}`}
            columns={columns}
            rows={rows}
            keyColumns={columns.filter(({ key }) => key).map(({ name }) => name)}
            offset={offset}
          />
        ) : (
          <EmptyState
            icon={<Table2 />}
            title={total === 0 ? 'This table is empty' : 'The table ends before this page'}
          />
        )}
      </div>
    </>
  )
}
