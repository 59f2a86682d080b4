import { Table2 } from 'lucide-react'
import Link from 'next/link'
import { Age } from '@/components/runs/run-status'
import { count, formatNumber } from '@/components/ui/format'
import { PaneHeader } from '@/components/ui/pane'
import { queryOf } from '@/components/ui/query-of'
import { Sidebar, SidebarHeading, sideLinkClasses } from '@/components/ui/sidebar'
import type { Environment } from '@/lib/model/schema/environment'
import type { LoadedTable } from '@/lib/warehouse/browse'
import { ExportMenu } from './export-menu'
import { TableRows, type TableRowsProps } from './table-rows'

interface TableBrowserProps extends TableRowsProps {
  sourceId: string
  environment?: Environment
  schema: string
  tables: LoadedTable[]
  table: LoadedTable
}

export function TableBrowser({ sourceId, environment, schema, tables, table, ...rows }: TableBrowserProps) {
  return (
    <>
      <Sidebar label="Tables">
        <SidebarHeading>Tables</SidebarHeading>
        {tables.map(({ name, rows, estimated }) => (
          <Link
            key={name}
            href={queryOf({ table: name, environment })}
            prefetch={false}
            aria-current={name === table.name}
            className={sideLinkClasses}
          >
            <Table2 />
            <span title={name} className="flex-1 truncate">
              {name}
            </span>
            <span className="text-2xs font-normal text-faint tabular-nums">{`${estimated ? '~' : ''}${formatNumber(rows)}`}</span>
          </Link>
        ))}
      </Sidebar>
      <div className="flex min-w-0 flex-1 flex-col bg-surface">
        <PaneHeader>
          <h1 className="truncate font-semibold">
            <span className="font-normal text-faint">{schema}.</span>
            {table.name}
          </h1>
          <p className="mr-auto shrink-0 text-xs text-faint">
            {table.estimated && 'about '}
            {count(table.rows, 'row')} · {count(rows.content.columns.length, 'column')} · loaded{' '}
            <Age since={table.loadedAt} />
          </p>
          <ExportMenu sourceId={sourceId} table={table.name} environment={environment} />
        </PaneHeader>
        <TableRows key={table.name} name={table.name} {...rows} />
      </div>
    </>
  )
}
