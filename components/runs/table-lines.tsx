import Link from 'next/link'
import { TEXT_LINK } from '@/components/ui/card'
import { count } from '@/components/ui/format'
import { queryOf } from '@/components/ui/query-of'
import type { RunSummary } from '@/lib/warehouse/run-sync'

export const loadedTables = ({ tables }: RunSummary) => tables.filter(({ isRejects }) => !isRejects)

/** A summary names a table with its schema, and a walk without. */
const walksOf = ({ walks }: RunSummary, table?: string) =>
  walks.filter((walk) => walk.table === table?.split('.').at(-1))

/** Why a table's paging ended. A call that was made many times has as many reasons, so it gives none. */
export function stopReasonOf(summary: RunSummary, table?: string): string[] {
  const [walk, another] = walksOf(summary, table)
  return walk && !another && !walk.times ? [walk.stopped] : []
}

/** A line for each table of a run that loaded several. */
export function TableLines({ sourceId, summary }: { sourceId: string; summary: RunSummary }) {
  const tables = loadedTables(summary)
  if (tables.length < 2) return null
  return (
    <ul aria-label="Tables loaded" className="-mt-1.5 flex max-h-28 flex-col gap-0.5 overflow-y-auto pr-4 pb-3 pl-11.5">
      {tables.map(({ name, rows }) => {
        const pages = walksOf(summary, name).reduce((sum, walk) => sum + walk.pages, 0)
        const facts = [count(rows, 'row'), ...(pages > 0 ? [count(pages, 'page')] : []), ...stopReasonOf(summary, name)]
        return (
          <li key={name} className="text-xs text-soft tabular-nums wrap-anywhere">
            <Link href={`/sources/${sourceId}/data${queryOf({ table: name })}`} prefetch={false} className={TEXT_LINK}>
              {name}
            </Link>
            : {facts.join(' · ')}
          </li>
        )
      })}
    </ul>
  )
}
