'use client'
import { Table2 } from 'lucide-react'
import { DataGrid } from '@/components/data/data-grid'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { count } from '@/components/ui/format'
import { Warning } from '@/components/ui/notice'
import { firstCall } from '@/lib/builder/call'
import type { PreviewTable } from '@/lib/engine/reports'
import { useTable } from '../use-table'
import { usePreview } from './preview'
import { ProbeFooter, ProbeView } from './probe-view'

export function PreviewTab({ sync, onShowResponse }: { sync: string; onShowResponse(): void }) {
  const { preview, failure, refetch, ...state } = usePreview()
  const problem = failure ?? preview?.problem
  const result = problem ? { ok: false as const, problem } : preview && { ok: true as const, value: preview }
  const probe = { ...state, result, fetch: refetch }
  const showResponse = <Button onPress={onShowResponse}>See the response</Button>
  const idle = (
    <EmptyState icon={<Table2 />} title="See the rows first" action={<Button onPress={probe.fetch}>Preview</Button>}>
      A preview reads the first few pages and writes nothing.
    </EmptyState>
  )
  return (
    <ProbeView probe={probe} idle={idle} remedy={showResponse}>
      {({ tables: [table], warnings, truncated, exchanges }) => (
        <>
          {warnings.map((warning) => (
            <Warning key={warning}>{warning}</Warning>
          ))}
          {table?.rows.length ? (
            <Rows sync={sync} preview={table} />
          ) : (
            <EmptyState icon={<Table2 />} title="No records" action={showResponse}>
              The API answered, with nothing at the records path.
            </EmptyState>
          )}
          <ProbeFooter onRefresh={probe.fetch}>
            <span className="flex-1 truncate">
              Preview of {truncated ? 'the first' : 'all'} {count(table?.rows.length ?? 0, 'row')} ·{' '}
              {count(table?.columns.length ?? 0, 'column')}
            </span>
            {count(exchanges.length, 'request')}
          </ProbeFooter>
        </>
      )}
    </ProbeView>
  )
}

function Rows({ sync, preview }: { sync: string; preview: PreviewTable }) {
  const { key, setKey } = useTable(firstCall(sync))
  return (
    <DataGrid
      label="Preview"
      columns={preview.columns}
      rows={preview.rows}
      keyColumns={key}
      onToggleKey={(name) => setKey(key.includes(name) ? key.filter((other) => other !== name) : [...key, name])}
    />
  )
}
