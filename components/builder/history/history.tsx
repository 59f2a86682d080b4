'use client'
import { useQuery } from '@tanstack/react-query'
import { History as HistoryIcon, RotateCcw } from 'lucide-react'
import { useState } from 'react'
import { DialogTrigger } from 'react-aria-components'
import { Age } from '@/components/runs/run-status'
import { Button } from '@/components/ui/button'
import { ProblemNotice } from '@/components/ui/notice'
import { Segmented } from '@/components/ui/segmented'
import { Sidebar, sideLinkClasses } from '@/components/ui/sidebar'
import { Spinner } from '@/components/ui/spinner'
import { fetchResult } from '@/lib/builder/result'
import { InletError, toProblem } from '@/lib/model/errors'
import { useDraft } from '../draft'
import { DiffView } from './diff-view'
import { WideDialog } from './wide-dialog'

const COMPARISONS = [
  { id: 'previous', label: 'What it changed' },
  { id: 'draft', label: 'What restoring changes' },
] as const

export function History() {
  return (
    <DialogTrigger>
      <Button variant="quiet" size="icon" aria-label="Version history" icon={<HistoryIcon />} />
      <WideDialog title="Version history">
        <Versions />
      </WideDialog>
    </DialogTrigger>
  )
}

function useVersions<T>(rest: string) {
  const { source } = useDraft()
  return useQuery({
    queryKey: ['versions', source.id, source.version, rest],
    staleTime: Number.POSITIVE_INFINITY,
    async queryFn({ signal }) {
      const result = await fetchResult<T>(`/api/sources/${source.id}/versions${rest}`, { signal })
      if (!result.ok) throw new InletError(result.problem)
      return result.value
    },
  })
}

function Versions() {
  const { source, text, unsaved, change } = useDraft()
  const [chosen, setChosen] = useState(unsaved ? undefined : source.version)
  const [against, setAgainst] = useState<'previous' | 'draft'>('previous')
  const list = useVersions<{ version: number; createdAt: string }[]>('')
  const own = useVersions<string | null>(`/${chosen ?? source.version}`)
  const previous = useVersions<string | null>(`/${(chosen ?? source.version) - 1}`)
  const error = list.error ?? own.error ?? previous.error
  const [before, after] =
    chosen === undefined ? [source.text, text] : against === 'draft' ? [text, own.data] : [previous.data, own.data]

  return (
    <div className="flex min-h-0 flex-1">
      <Sidebar label="Versions">
        {[...(unsaved ? [undefined] : []), ...(list.data ?? [])].map((each) => (
          <button
            key={each?.version ?? 0}
            type="button"
            aria-current={each?.version === chosen}
            className={sideLinkClasses}
            onClick={() => setChosen(each?.version)}
          >
            <span className="flex-1 truncate">{each ? `Version ${each.version}` : 'Draft'}</span>
            <span className="text-xs font-normal text-soft">{each ? <Age since={each.createdAt} /> : 'not saved'}</span>
          </button>
        ))}
      </Sidebar>
      <div className="flex min-w-0 flex-1 flex-col bg-surface">
        <div className="flex h-12 shrink-0 items-center justify-between gap-3 border-b px-4">
          {chosen === undefined ? (
            <p className="text-soft">What the draft changes in version {source.version}, which runs use.</p>
          ) : (
            <>
              <Segmented
                label="Compare"
                hideLabel
                options={COMPARISONS}
                value={against}
                onChange={(id: typeof against) => setAgainst(id)}
              />
              <Button
                slot="close"
                size="small"
                icon={<RotateCcw />}
                isDisabled={!own.data || own.data === text}
                onPress={() => change((text) => own.data ?? text)}
              >
                Restore as the draft
              </Button>
            </>
          )}
        </div>
        {error ? (
          <div className="p-4">
            <ProblemNotice problem={toProblem(error)} />
          </div>
        ) : before === undefined || after === undefined ? (
          <p role="status" className="m-auto flex items-center gap-2 text-soft">
            <Spinner /> Loading…
          </p>
        ) : (
          <DiffView before={before ?? ''} after={after ?? ''} />
        )}
      </div>
    </div>
  )
}
