import { useQuery, useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import { firstCall, methodOf } from '@/lib/builder/call'
import { fingerprint, type ProbeKind } from '@/lib/builder/fingerprint'
import { fetchResult, type Result } from '@/lib/builder/result'
import { useDraft } from '../draft'
import { secretsStored } from '../use-secrets'

export type Probe<T> = ReturnType<typeof useProbe<T>>

/**
 * A look at the API with the draft as it stands. Typing never sends a request, or a half-typed address would get the
 * credentials: a sync's result is fetched when it comes into view, if its call is a GET, and otherwise on request.
 */
export function useProbe<T>(kind: ProbeKind, sync?: string, connection?: string) {
  const { source, text, values, secretsChangedAt } = useDraft()
  const client = useQueryClient()
  const asked = `${secretsChangedAt} ${fingerprint(kind, values, sync)}`
  const [automatic] = useState(() => sync !== undefined && methodOf(values, firstCall(sync)) === 'GET')
  const queryKey = [kind, source.id, sync, connection]
  const query = useQuery<{ result: Result<T>; asked: string }>({
    queryKey,
    enabled: automatic,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    staleTime: ({ state }) => (state.data?.asked === asked ? Number.POSITIVE_INFINITY : 0),
    async queryFn({ signal }) {
      await secretsStored()
      const result = await fetchResult<T>(`/api/sources/${source.id}/${kind}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ text, sync, connection }),
        signal,
      })
      return { result, asked }
    },
  })
  return {
    result: query.data?.result,
    loading: query.isFetching,
    stale: query.data !== undefined && query.data.asked !== asked,
    fetch: () => void query.refetch(),
    cancel: (): void => void client.cancelQueries({ queryKey }),
  }
}
