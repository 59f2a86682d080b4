'use client'
import { ArrowLeftRight, Check, ChevronRight, Copy } from 'lucide-react'
import { useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { LABEL } from '@/components/ui/field-styles'
import { count, formatBytes, formatDuration } from '@/components/ui/format'
import { PaneFooter } from '@/components/ui/pane'
import type { DraftPreview, ShownExchange } from '@/lib/engine/replay/reports'
import { Headers, Payload } from './message-parts'

export function RequestsTab({ preview: { exchanges } }: { preview: DraftPreview }) {
  const [open, setOpen] = useState(exchanges.length === 1 ? 0 : undefined)
  if (exchanges.length === 0)
    return (
      <EmptyState icon={<ArrowLeftRight />} title="No requests">
        This preview has sent nothing to the API.
      </EmptyState>
    )
  const bytes = exchanges.reduce((sum, { response }) => sum + (response?.size ?? 0), 0)
  return (
    <>
      <ol aria-label="Requests" className="min-h-0 flex-1 overflow-y-auto bg-surface">
        {exchanges.map((exchange, index) => (
          <li key={index} className="border-b">
            <Summary
              exchange={exchange}
              isOpen={open === index}
              onPress={() => setOpen(open === index ? undefined : index)}
            />
            {open === index && <Details exchange={exchange} />}
          </li>
        ))}
      </ol>
      <PaneFooter>
        <span className="flex-1 truncate">
          {count(exchanges.length, 'request')} · {formatBytes(bytes)}
        </span>
        Secrets are masked
      </PaneFooter>
    </>
  )
}

function Summary({ exchange, isOpen, onPress }: { exchange: ShownExchange; isOpen: boolean; onPress(): void }) {
  const { method, url, call, response, milliseconds } = exchange
  const status = response?.status ?? 0
  return (
    <button
      type="button"
      aria-expanded={isOpen}
      onClick={onPress}
      className="flex h-9 w-full cursor-pointer items-center gap-2.5 pr-4 pl-3 text-left text-xs -outline-offset-2 hover:bg-canvas"
    >
      <ChevronRight className={`text-faint ${isOpen ? 'rotate-90' : ''}`} />
      <Badge tone={!response || status >= 400 ? 'bad' : status < 300 ? 'accent' : 'plain'}>{status || 'Failed'}</Badge>
      <span className="font-mono font-semibold">{method}</span>
      <span className="min-w-0 flex-1 truncate font-mono" title={url}>
        {url.replace(/^\w+:\/\/[^/]*/, '')}
      </span>
      {call === undefined && <Badge>Sign-in</Badge>}
      <span className="w-14 text-right text-faint tabular-nums">{response && formatBytes(response.size)}</span>
      <span className="w-14 text-right text-faint tabular-nums">{formatDuration(milliseconds)}</span>
    </button>
  )
}

function Details({ exchange: { url, headers, body, curl, response, fault } }: { exchange: ShownExchange }) {
  const [copied, setCopied] = useState<boolean>()
  // A page served over plain HTTP from another machine has no clipboard, so the command is shown too.
  const copy = async () => navigator.clipboard.writeText(curl)
  return (
    <div className="flex flex-col gap-2.5 border-t bg-canvas px-4 py-3">
      <div className="flex items-center justify-between">
        <h3 className={LABEL}>Request</h3>
        <Button
          size="small"
          icon={copied ? <Check /> : <Copy />}
          onPress={() =>
            copy().then(
              () => setCopied(true),
              () => setCopied(false),
            )
          }
        >
          Copy as cURL
        </Button>
      </div>
      {copied !== undefined && (
        <>
          <p role="status" className="text-xs text-soft">
            {copied ? 'Copied.' : 'The browser did not allow copying. Select the command below.'}
            {curl.includes('"$') && ' Set its variables in your shell before you run it.'}
          </p>
          <Payload label="cURL command">{curl}</Payload>
        </>
      )}
      <p className="font-mono text-2xs wrap-anywhere">{url}</p>
      <Headers headers={headers} />
      {body && <Payload label="Request body">{body}</Payload>}
      <h3 className={`${LABEL} mt-2`}>Response</h3>
      {response ? (
        <>
          <Headers headers={response.headers} />
          <Payload label="Response body">{response.excerpt || '(no body)'}</Payload>
        </>
      ) : (
        <p className="text-xs wrap-anywhere text-bad">{fault}</p>
      )}
    </div>
  )
}
