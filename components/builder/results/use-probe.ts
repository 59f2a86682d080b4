import { useQuery, useQueryClient } from '@tanstack/react-query'
import { fingerprint } from '@/lib/builder/fingerprint'
import type { Result } from '@/lib/builder/result'
import type { ConnectionReport } from '@/lib/engine/reports'
import { useDraft } from '../draft'
import { secretsStored } from '../use-secrets'
import { sendJson } from './preview'

export type Probe = ReturnType<typeof useProbe>

/** A test of one connection, with the draft as it stands. It is sent only on request. */
export function useProbe(connection?: string) {
  const { source, text, values, secretsChangedAt } = useDraft()
  const client = useQueryClient()
  const asked = `${secretsChangedAt} ${fingerprint(values)}`
  const queryKey = ['test', source.id, connection]
  const query = useQuery<{ result: Result<ConnectionReport>; asked: string }>({
    queryKey,
    enabled: false,
    async queryFn({ signal }) {
      await secretsStored()
      return { result: await sendJson(`/api/sources/${source.id}/test`, { text, connection }, { signal }), asked }
    },
  })
  return {
    result: query.data?.result,
    loading: query.isFetching,
    stale: query.data !== undefined && query.data.asked !== asked,
    fetch: () => void query.refetch(),
    cancel: () => void client.cancelQueries({ queryKey }),
  }
}
