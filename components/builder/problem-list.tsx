'use client'
import { CircleAlert } from 'lucide-react'
import { use } from 'react'
import { count } from '@/components/ui/format'
import { WordingContext } from '@/components/ui/wording'
import type { KeyPath, Problem } from '@/lib/model/errors'

const MOST_SHOWN = 50

function whereOf([first, name]: KeyPath): string | undefined {
  return (first === 'syncs' || first === 'connections') && name !== undefined ? String(name) : undefined
}

export function ProblemList({ problems, onOpen }: { problems: Problem[]; onOpen(problem: Problem): void }) {
  const wording = use(WordingContext)
  if (problems.length === 0) return null
  const shown = problems.slice(0, MOST_SHOWN).map((problem) => ({ problem, worded: wording.problem(problem) }))
  return (
    <ul
      aria-label="Problems"
      aria-live="polite"
      className="max-h-44 shrink-0 overflow-y-auto border-t bg-bad-wash py-1.5"
    >
      {shown.map(({ problem, worded }, index) => (
        <li key={index}>
          <button
            type="button"
            onClick={() => onOpen(problem)}
            className="flex w-full cursor-pointer gap-2 px-4 py-1.5 text-left text-xs -outline-offset-2 hover:bg-bad/5"
          >
            <CircleAlert className="mt-px text-bad" />
            <span className="min-w-0 flex-1 wrap-anywhere">
              <span className="font-medium">{worded.message}</span> <span className="text-soft">{worded.fix}</span>
            </span>
            {problem.place && (
              <span className="flex max-w-36 gap-1.5 font-mono whitespace-nowrap text-2xs text-soft">
                <span className="truncate">{whereOf(problem.place.path)}</span>
                {worded.place && `Line ${worded.place.line}`}
              </span>
            )}
          </button>
        </li>
      ))}
      {problems.length > MOST_SHOWN && (
        <li className="px-4 py-1.5 text-xs text-soft">And {count(problems.length - MOST_SHOWN, 'more problem')}.</li>
      )}
    </ul>
  )
}
