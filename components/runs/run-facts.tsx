import { count } from '@/components/ui/format'
import type { RunSummary } from '@/lib/warehouse/run-sync'

/** What a run did besides loading rows. */
export function RunFacts({ summary: { resumedRows, tables } }: { summary: RunSummary }) {
  const facts = tables.flatMap(({ name, rows, deleted, isRejects, schemaChanges }) => {
    const counted = isRejects ? rows > 0 && count(rows, 'rejected record') : deleted > 0 && count(deleted, 'deletion')
    const all = [...(counted ? [counted] : []), ...schemaChanges]
    return all.length > 0 ? `${name}: ${all.join(', ')}` : []
  })
  if (resumedRows !== undefined) facts.unshift(`Resumed from a checkpoint, at ${count(resumedRows, 'row')}`)
  if (facts.length === 0) return null
  return (
    <ul aria-label="Changes" className="-mt-1.5 flex flex-col gap-0.5 pr-4 pb-3 pl-11.5 text-xs text-soft">
      {facts.map((fact) => (
        <li key={fact} title={fact} className="line-clamp-2 wrap-anywhere">
          {fact}
        </li>
      ))}
    </ul>
  )
}
