import { CircleCheck, CircleX } from 'lucide-react'
import { formatDuration } from './format'

interface StageListProps<Name extends string> {
  stages: { name: Name; ok: boolean; detail: string; milliseconds: number }[]
  names: Record<Name, string>
}

/** The steps of a test, each with how it went. */
export function StageList<Name extends string>({ stages, names }: StageListProps<Name>) {
  if (stages.length === 0) return null
  return (
    <ol aria-label="Stages" className="divide-y rounded-lg border bg-surface shadow-control">
      {stages.map(({ name, ok, detail, milliseconds }) => (
        <li key={name} className="flex items-start gap-2.5 px-3 py-2.5">
          {ok ? (
            <CircleCheck role="img" aria-label="Passed" className="mt-0.75 text-good" />
          ) : (
            <CircleX role="img" aria-label="Failed" className="mt-0.75 text-bad" />
          )}
          <span className="w-32 shrink-0 font-medium">{names[name]}</span>
          <span className="line-clamp-2 min-w-0 flex-1 wrap-anywhere text-soft">{detail}</span>
          <span className="text-xs leading-5 text-faint tabular-nums">{formatDuration(milliseconds)}</span>
        </li>
      ))}
    </ol>
  )
}
