import { useSearchParams } from 'next/navigation'

export interface Selection {
  /** With none of these three, the default connection is selected. */
  sync?: string
  connection?: string
  page?: 'secrets'
  view?: 'yaml'
}

/** The selection lives in the URL, so that links and the Back button work. Changing it asks nothing of the server. */
export function useSelection() {
  const params = useSearchParams()
  const selection: Selection = {
    sync: params.get('sync') ?? undefined,
    connection: params.get('connection') ?? undefined,
    page: params.get('page') === 'secrets' ? 'secrets' : undefined,
    view: params.get('view') === 'yaml' ? 'yaml' : undefined,
  }
  function select(change: Selection, how: 'pushState' | 'replaceState' = 'pushState') {
    const kept = 'view' in change ? selection : { view: selection.view }
    const query = new URLSearchParams(Object.entries({ ...kept, ...change }).filter(([, value]) => value))
    window.history[how](null, '', query.size > 0 ? `?${query}` : window.location.pathname)
  }
  return { ...selection, select }
}
