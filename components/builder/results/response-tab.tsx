'use client'
import { Braces } from 'lucide-react'
import { useMemo } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { formatDuration } from '@/components/ui/format'
import { ProblemNotice } from '@/components/ui/notice'
import type { Sample } from '@/lib/engine/reports'
import { parseJson } from '@/lib/json/parse'
import { ProbeFooter, ProbeView } from './probe-view'
import { ResponseTree, type ResponseTreeProps } from './response-tree'
import { useProbe } from './use-probe'

const LONGEST_TEXT = 20_000

export function ResponseTab(props: Omit<ResponseTreeProps, 'body'>) {
  const probe = useProbe<Sample>('sample', props.sync)
  const idle = (
    <EmptyState
      icon={<Braces />}
      title="See what the API sends"
      action={<Button onPress={probe.fetch}>Send the request</Button>}
    >
      Inlet makes this sync's first request and shows the response.
    </EmptyState>
  )
  return (
    <ProbeView probe={probe} idle={idle}>
      {(sample) => (
        <>
          {sample.problem && (
            <div className="border-b p-3">
              <ProblemNotice problem={sample.problem} />
            </div>
          )}
          <Body sample={sample} {...props} />
          <ProbeFooter onRefresh={probe.fetch}>
            <Badge tone={sample.status < 300 ? 'accent' : 'bad'}>{sample.status}</Badge>
            <span className="flex-1 truncate font-mono text-2xs" title={sample.url}>
              {sample.method} {sample.url}
            </span>
            {formatDuration(sample.milliseconds)}
          </ProbeFooter>
        </>
      )}
    </ProbeView>
  )
}

function Body({ sample, ...props }: { sample: Sample } & Omit<ResponseTreeProps, 'body'>) {
  const body = useMemo(() => {
    try {
      return parseJson(sample.text)
    } catch {
      return undefined
    }
  }, [sample.text])
  if (body !== undefined && sample.status < 300) return <ResponseTree body={body} {...props} />
  return (
    <pre className="min-h-0 flex-1 overflow-auto bg-surface p-4 font-mono text-xs wrap-anywhere whitespace-pre-wrap text-soft">
      {sample.text.slice(0, LONGEST_TEXT) || 'The response has no body.'}
    </pre>
  )
}
