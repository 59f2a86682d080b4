'use client'
import { useMutation } from '@tanstack/react-query'
import { Play, SquareTerminal, Table2 } from 'lucide-react'
import { useState } from 'react'
import { BusyLine } from '@/components/ui/busy-line'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { count, formatDuration } from '@/components/ui/format'
import { ProblemNotice } from '@/components/ui/notice'
import { PaneFooter, PaneHeader } from '@/components/ui/pane'
import { Sidebar, SidebarHeading, sideLinkClasses } from '@/components/ui/sidebar'
import { fetchResult } from '@/lib/builder/result'
import type { Environment } from '@/lib/model/schema/environment'
import type { ConsoleResult } from '@/lib/warehouse/sandbox/queries'
import { DataGrid } from './data-grid'

interface SqlConsoleProps {
  sourceId: string
  environment: Environment
  /** Each with a query that reads it. */
  tables: { name: string; query: string }[]
}

export function SqlConsole({ sourceId, environment, tables }: SqlConsoleProps) {
  const [sql, setSql] = useState(tables[0]?.query ?? '')
  const {
    data: result,
    mutate,
    isPending,
    submittedAt,
  } = useMutation({
    mutationFn: (sql: string) =>
      fetchResult<ConsoleResult>(`/api/sources/${sourceId}/sql`, {
        method: 'POST',
        body: JSON.stringify({ sql, environment }),
      }),
  })
  const run = () => !isPending && sql.trim() !== '' && mutate(sql)
  return (
    <>
      <Sidebar label="Tables">
        <SidebarHeading>{tables.length > 0 ? 'Tables' : 'No tables yet'}</SidebarHeading>
        {tables.map(({ name, query }) => (
          <button
            key={name}
            type="button"
            title="Add a query that reads it"
            className={sideLinkClasses}
            onClick={() => setSql(withQuery(sql, query, tables))}
          >
            <Table2 />
            <span title={name} className="truncate">
              {name}
            </span>
          </button>
        ))}
      </Sidebar>
      <div className="flex min-w-0 flex-1 flex-col bg-surface">
        <PaneHeader>
          <h1 className="font-semibold">SQL console</h1>
          <p className="mr-auto truncate text-xs text-faint">Read-only · Ctrl or ⌘ + Enter runs it</p>
          <Button
            variant="primary"
            size="small"
            icon={<Play />}
            isPending={isPending}
            isDisabled={sql.trim() === ''}
            onPress={run}
          >
            Run query
          </Button>
        </PaneHeader>
        <textarea
          aria-label="SQL"
          spellCheck={false}
          placeholder="select …"
          value={sql}
          onChange={(event) => setSql(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run()}
          className="h-44 max-h-[60vh] min-h-16 shrink-0 resize-y border-b p-4 font-mono text-xs leading-5 -outline-offset-2 placeholder:text-faint"
        />
        <div className="relative flex min-h-0 flex-1 flex-col">
          {isPending && <BusyLine />}
          {!result ? (
            <EmptyState icon={<SquareTerminal />} title={isPending ? 'Running…' : 'Results appear here'}>
              A query can read synced tables and your own. It cannot change anything.
            </EmptyState>
          ) : result.ok ? (
            <Rows key={submittedAt} {...result.value} />
          ) : (
            <div className="p-4">
              <ProblemNotice problem={result.problem} />
            </div>
          )}
        </div>
      </div>
    </>
  )
}

/** What the user has typed is kept, as a comment. */
function withQuery(typed: string, query: string, tables: SqlConsoleProps['tables']): string {
  const isOwn = typed.trim() !== '' && !tables.some((table) => table.query === typed)
  return isOwn ? `${typed.replace(/^(?!--)/gm, '-- ')}\n${query}` : query
}

function Rows({ columns, rows, truncated, milliseconds }: ConsoleResult) {
  return (
    <>
      <DataGrid label="Result" columns={columns} rows={rows} />
      <PaneFooter>
        <p role="status">
          {truncated ? `The first ${count(rows.length, 'row')}; there are more` : count(rows.length, 'row')} ·{' '}
          {formatDuration(milliseconds)}
        </p>
      </PaneFooter>
    </>
  )
}
