'use client'
import { useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Card, CardNote, TABLE } from '@/components/ui/card'
import { count, formatBytes, formatDuration, formatNumber } from '@/components/ui/format'
import { PaneFooter } from '@/components/ui/pane'
import { SearchBox } from '@/components/ui/search-box'
import type { RunDetails } from '@/lib/store/run-details'

const STEP = 25

export function RequestLog({
  requests,
  requestCount,
  requestCap,
}: Pick<RunDetails, 'requests' | 'requestCount' | 'requestCap'>) {
  const [search, setSearch] = useState('')
  const [errorsOnly, setErrorsOnly] = useState(false)
  const [most, setMost] = useState(STEP)
  const words = search.toLowerCase().split(/\s+/)
  const found = requests.filter(({ method, url, status = '', error }) => {
    const text = `${method} ${url} ${status} ${error ?? ''}`.toLowerCase()
    return (!errorsOnly || error) && words.every((word) => text.includes(word))
  })
  const controls = (
    <>
      <label className="flex shrink-0 cursor-pointer items-center gap-2 text-xs text-soft">
        <input
          type="checkbox"
          role="switch"
          aria-checked={errorsOnly}
          checked={errorsOnly}
          onChange={(event) => setErrorsOnly(event.target.checked)}
          className="flex h-4 w-7 cursor-pointer appearance-none rounded-full bg-faint p-0.5 before:size-3 before:rounded-full before:bg-surface before:transition-transform checked:bg-accent checked:before:translate-x-3"
        />
        Errors only
      </label>
      <SearchBox label="Search requests" onChange={setSearch} />
    </>
  )
  return (
    <Card title="Requests" aside={controls}>
      {found.length === 0 ? (
        <CardNote>
          {search ? 'No request matches.' : errorsOnly ? 'No request failed.' : 'No request has been answered.'}
        </CardNote>
      ) : (
        <table className={`${TABLE} text-xs [&_td]:align-top`}>
          <thead>
            <tr>
              <th className="w-20">No.</th>
              <th className="w-32">Sent (UTC)</th>
              <th>Request</th>
              <th className="w-36">Answer</th>
              <th className="w-24 text-right">Size</th>
              <th className="w-24 text-right">Time</th>
            </tr>
          </thead>
          <tbody className="text-soft">
            {found.slice(0, most).map(({ number, time, method, url, status, error, retry, bytes, milliseconds }) => (
              <tr key={number}>
                <td>{number}</td>
                <td title={time}>{time.slice(11, 23)}</td>
                <td className="font-mono text-ink">
                  <p className="line-clamp-2 break-all" title={url}>
                    {method} {url}
                  </p>
                </td>
                <td className={`wrap-anywhere ${error ? 'text-bad' : ''}`}>
                  {[status, error].filter(Boolean).join(' ') || 'Stopped'} {retry && <Badge>Retry</Badge>}
                </td>
                <td className="text-right">{bytes === undefined ? '–' : formatBytes(bytes)}</td>
                <td className="text-right">{formatDuration(milliseconds)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <PaneFooter>
        <p role="status" className="mr-auto">
          {formatNumber(Math.min(most, found.length))} of {count(requestCount, 'request')} shown. {requestCap}
        </p>
        {found.length > most && (
          <Button variant="quiet" size="small" onPress={() => setMost(most * 4)}>
            Show more
          </Button>
        )}
      </PaneFooter>
    </Card>
  )
}
