// A workload as the files that a user would write for it.
import { stringify } from 'yaml'
import type { Feed } from './api'
import type { Workload } from './workloads'

export const SOURCE = 'bench'

export interface Api {
  url: string
  ca?: string
}

export const queryOf = (feed: Feed, revision: number) => ({ feed: JSON.stringify(feed), revision: String(revision) })

export function sourceOf({ feed, call, table, child, files }: Workload, { url, ca }: Api, revision: number): string {
  const children = child && [
    { path: '/', query: { ...queryOf(child, revision), of: '{{ parent.id }}' }, records: '/data', table: 'details' },
  ]
  const main = {
    path: '/',
    query: queryOf(feed, revision),
    paginate: { type: 'link-header' },
    records: '/data',
    table: files ? undefined : { name: 'items', ...table },
    calls: children,
    ...call,
  }
  return stringify({ name: SOURCE, url, tls: ca && { ca }, syncs: { main: { calls: [main] } } })
}

/** A source and a sync that keep each page as a file, as magritte does. */
export function magritteFilesOf({ feed }: Workload, { url }: Api, revision: number): string[] {
  const loop = {
    type: 'magritte-paging-inc-param-call',
    method: 'GET',
    path: '/',
    parameters: { ...queryOf(feed, revision), page: '{%page%}' },
    paramToIncrease: 'page',
    initValue: 1,
    increaseBy: 1,
    extractor: [{ type: 'magritte-rest-json-extractor', assign: { pages: '/pages' } }],
    condition: {
      type: 'magritte-rest-binary-condition',
      toCompare: { left: 'page', right: 'pages' },
      op: '<=',
    },
  }
  return [
    { type: 'magritte-rest-v2', sourceMap: { api: { type: 'magritte-rest', url } } },
    { type: 'rest-source-adapter2', outputFileType: 'json', restCalls: [loop] },
  ].map((document) => stringify(document))
}
