'use client'
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useRef, useState } from 'react'
import { fetchResult } from '@/lib/builder/result'
import type { BuilderPreview, Look } from '@/lib/jobs/preview-draft'
import { callIdOf } from '@/lib/model/call-id'
import type { Problem } from '@/lib/model/errors'
import { useDraft } from '../draft'
import { secretsStored } from '../use-secrets'
import { useSelection } from '../use-selection'

type Asking = Pick<Look, 'send' | 'allow' | 'fresh'>

interface Seen {
  sync: string
  latest?: BuilderPreview
  /** The last that lacked no response. */
  complete?: BuilderPreview
  /** Why there is no newer one. */
  failure?: Problem
  allow?: string[]
}

export const sendJson = <T,>(url: string, body: object, init?: RequestInit) =>
  fetchResult<T>(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    ...init,
  })

/**
 * Typing never sends a request, or a half-typed address would get the credentials: an edit replays what the server
 * has recorded. A call's GET requests are sent when it is selected, and all others when the user asks.
 */
function usePreviewState() {
  const { sync, call = [] } = useSelection()
  const { source, text, latestText, problems, secretsChangedAt } = useDraft()
  const [known, setKnown] = useState<Seen>()
  const [loading, setLoading] = useState(false)
  const running = useRef<AbortController>(undefined)
  const asked = useRef('')
  const callId = callIdOf(call)
  const isValid = problems.length === 0
  const version = `${secretsChangedAt} ${text}`
  const seen = known?.sync === sync ? known : undefined

  async function ask(asking: Asking) {
    running.current?.abort()
    if (sync === undefined) return setLoading(false)
    const controller = new AbortController()
    running.current = controller
    asked.current = version
    setLoading(asking.send !== 'nothing')
    await secretsStored()
    const sent = latestText()
    const { signal } = controller
    const url = `/api/sources/${source.id}/preview`
    const result = await sendJson<BuilderPreview>(url, { text: sent, sync, ...asking }, { signal })
    if (signal.aborted) return
    asked.current = `${secretsChangedAt} ${sent}`
    setLoading(false)
    setKnown((before) => {
      const kept = before?.sync === sync ? before : { sync }
      if (!result.ok) return { ...kept, failure: result.problem }
      const latest = result.value
      const complete = latest.stale ? (asking.fresh ? undefined : kept.complete) : latest
      return { sync, latest, complete, allow: asking.allow }
    })
  }

  const onSelect = useEffectEvent(() => void ask({ send: 'gets' }))
  const onEdit = useEffectEvent(() => void ask({ send: 'nothing' }))
  useEffect(() => {
    onSelect()
    return () => running.current?.abort()
  }, [sync, callId])
  useEffect(() => {
    if (!loading && isValid && asked.current !== version) onEdit()
  }, [version, loading, isValid])

  const { latest, complete } = seen ?? {}
  const lacksCall = latest?.stale && !latest.calls[callId]?.response && complete?.calls[callId]?.response
  const held = latest?.held
  return {
    sync,
    call,
    callId,
    /** While the selected call's own request has changed, this is the preview from before. */
    preview: lacksCall ? complete : latest,
    samples: latest?.samples ?? [],
    /** A request that waits for the user's word. */
    held,
    failure: seen?.failure,
    /** True while the API is being asked. */
    loading,
    stale: latest !== undefined && (latest.stale || !isValid),
    /** Asks the API for everything again. */
    refetch: () => void ask({ send: 'reads', fresh: true }),
    /** Asks only for what has not been fetched, such as the pages of a new paginator. */
    fetchMissing: (send: 'gets' | 'reads' = 'reads') => void ask({ send }),
    sendHeld: () => void ask({ send: 'reads', allow: held?.hasSideEffects ? [...(seen?.allow ?? []), held.call] : [] }),
    cancel() {
      running.current?.abort()
      setLoading(false)
    },
  }
}

const PreviewContext = createContext<ReturnType<typeof usePreviewState> | null>(null)

export function PreviewProvider({ children }: { children: ReactNode }) {
  return <PreviewContext value={usePreviewState()}>{children}</PreviewContext>
}

/** The preview of the selected sync, which follows the draft. */
export function usePreview() {
  const preview = use(PreviewContext)
  if (!preview) throw new Error('usePreview needs a PreviewProvider above it')
  return preview
}
