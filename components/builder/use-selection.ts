import { useSearchParams } from 'next/navigation'

export interface Selection {
  /** With no sync, the connection is selected. */
  sync?: string
  view?: 'yaml'
}

/** The selection lives in the URL, so that links and the Back button work. Changing it asks nothing of the server. */
export function useSelection() {
  const params = useSearchParams()
  const selection: Selection = {
    sync: params.get('sync') ?? undefined,
    view: params.get('view') === 'yaml' ? 'yaml' : undefined,
  }
  function select(change: Selection, how: 'pushState' | 'replaceState' = 'pushState') {
    const query = new URLSearchParams(Object.entries({ ...selection, ...change }).filter(([, value]) => value))
    window.history[how](null, '', query.size > 0 ? `?${query}` : window.location.pathname)
  }
  return { ...selection, select }
}
