import { useQuery } from '@tanstack/react-query'
import { parseResponse } from '@/lib/builder/parse/response'
import { useResponse } from './use-response'

/** The selected call's response, parsed once for the tree and every path field: it may be many megabytes. */
export function useParsed() {
  const { response, key } = useResponse()
  const usable = response && response.status < 300 ? response : undefined
  const { data, isLoading } = useQuery({
    queryKey: ['parsed', ...key],
    enabled: usable !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 5000,
    retry: false,
    structuralSharing: false,
    queryFn: async () => (usable && (await parseResponse(usable))) ?? null,
  })
  return {
    root: data?.root,
    /** The start of a response would give wrong counts. */
    readable: usable?.truncated ? undefined : data?.readable,
    isParsing: isLoading,
  }
}
