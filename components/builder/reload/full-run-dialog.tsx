'use client'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import { RotateCcw } from 'lucide-react'
import { startFullSync } from '@/app/sources/position-actions'
import { Button } from '@/components/ui/button'
import { ProblemNotice } from '@/components/ui/notice'
import { reach } from '@/lib/builder/result'
import { isRebuiltByFull, type TablePlan } from '@/lib/model/tables'
import { useDraft } from '../draft'
import { DialogFooter, ResultsDialog } from '../results/results-dialog'
import { Scroller } from '../results/scroller'
import { secretsStored } from '../use-secrets'

function fateOf(table: TablePlan): string {
  if (table.kind === 'rejects') return 'Keeps its rows.'
  if (!isRebuiltByFull(table)) return 'Is loaded as by any run. Its other partitions stay.'
  if (table.write === 'history') return 'Keeps its history. Records that the API no longer has are ended.'
  return 'Is rebuilt. Rows that the API no longer has are lost.'
}

export function FullRunDialog({ sync, tables, onClose }: { sync: string; tables: TablePlan[]; onClose(): void }) {
  const { source, save } = useDraft()
  const queries = useQueryClient()
  const start = useMutation({
    async mutationFn() {
      await secretsStored()
      const result = (await save()) ? await reach(startFullSync({ id: source.id, sync })) : undefined
      await queries.invalidateQueries({ queryKey: ['runs', source.id] })
      return result && !result.ok ? result.problem : void onClose()
    },
  })
  return (
    <ResultsDialog title={`Load ${sync} again from the start?`} onClose={onClose}>
      <Scroller label="Tables" className="flex min-h-0 flex-col gap-3 px-5 pb-5">
        <p className="text-soft">The saved position and state are set aside, and every record is fetched again.</p>
        <ul className="divide-y rounded-lg border bg-surface">
          {[...new Map(tables.map((table) => [table.config.name, table]))].map(([name, table]) => (
            <li key={name} className="flex items-baseline justify-between gap-4 px-3 py-2.5">
              <span className="font-mono text-xs font-semibold wrap-anywhere">{name}</span>
              <span className="text-right text-soft">{fateOf(table)}</span>
            </li>
          ))}
        </ul>
        {start.data && <ProblemNotice problem={start.data} />}
      </Scroller>
      <DialogFooter note="The source is saved first. If the run fails, nothing changes.">
        <Button autoFocus onPress={onClose}>
          Cancel
        </Button>
        <Button variant="danger" icon={<RotateCcw />} isPending={start.isPending} onPress={() => start.mutate()}>
          Rebuild
        </Button>
      </DialogFooter>
    </ResultsDialog>
  )
}
