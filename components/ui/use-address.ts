import { useRouter } from 'next/navigation'
import { useTransition } from 'react'
import { queryOf } from './query-of'

/** Changes the page's query string, for state that the server acts on. An undefined value is removed. */
export function useAddress() {
  const router = useRouter()
  const [isPending, startTransition] = useTransition()
  function go(changes: Record<string, string | undefined>, how: 'push' | 'replace' = 'push') {
    const query = queryOf({ ...Object.fromEntries(new URLSearchParams(window.location.search)), ...changes })
    startTransition(() => router[how](`${window.location.pathname}${query}`, { scroll: false }))
  }
  return { go, isPending }
}
