import { useQuery } from '@tanstack/react-query'
import { type Readable, readableCsv, readableJson, readableXml } from '@/lib/builder/matches'
import type { Root } from '@/lib/builder/tree'
import type { Shown } from '@/lib/engine/reports'
import { parseJson } from '@/lib/json/parse'
import type { Json } from '@/lib/json/value'
import { useResponse } from './use-response'

// The tree and every path field read the same response, which may be many megabytes.
let last: { text: string; format: string; body?: Json } | undefined

function jsonOf({ text, format }: Shown): Json | undefined {
  if (last?.text === text && last.format === format) return last.body
  last = { text, format }
  try {
    if (format === 'json') last.body = parseJson(text)
    if (format === 'ndjson') last.body = text.split('\n').flatMap((line) => (line.trim() ? [parseJson(line)] : []))
  } catch {
    // It is shown as text.
  }
  return last.body
}

export function rootOf(response: Shown): Root | undefined {
  const { format, tree } = response
  if (format === 'xml' || format === 'html' || format === 'csv') return tree && { origin: format, value: tree }
  const value = jsonOf(response)
  return value === undefined ? undefined : { origin: 'json', value }
}

/** The selected call's response, ready to try paths on. HTML has none: its selectors run on the server alone. */
export function useReadable(): Readable | undefined {
  const { response, id } = useResponse()
  const usable = response && response.status < 300 && !response.truncated ? response : undefined
  const { data } = useQuery({
    queryKey: ['readable', id, usable?.format, usable?.tree?.children?.[0]?.children?.length],
    enabled: usable !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 5000,
    retry: false,
    structuralSharing: false,
    queryFn() {
      if (usable?.format === 'xml') return readableXml(usable.text)
      if (usable?.format === 'csv' && usable.tree) return readableCsv(usable.tree)
      const body = usable && jsonOf(usable)
      return body === undefined ? null : readableJson(body)
    },
  })
  return data ?? undefined
}
