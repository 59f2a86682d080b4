'use client'
import { CircleAlert, TriangleAlert } from 'lucide-react'
import { type ReactNode, use } from 'react'
import type { Problem } from '@/lib/model/errors'
import { Folded } from './folded'
import { WordingContext } from './wording'

/** What went wrong, where, and what to do about it. `brief` starts with the details folded. */
export function ProblemNotice(props: { problem: Problem; brief?: boolean; action?: ReactNode }) {
  const { brief, action } = props
  const problem = use(WordingContext).problem(props.problem)
  // Lines after the first quote the response.
  const [cause, ...evidence] = problem.message.split('\n')
  return (
    <div role="alert" className="flex items-start gap-2.5 rounded-lg border border-bad/25 bg-bad-wash p-3">
      <CircleAlert className="mt-0.75 text-bad" />
      <div className="flex max-h-56 min-w-0 flex-1 flex-col gap-1 overflow-y-auto wrap-anywhere whitespace-pre-wrap">
        <p className="font-medium">{cause}</p>
        {problem.fix && <p className="text-soft">{problem.fix}</p>}
        {evidence.length > 0 && (
          <Folded title="Details" startOpen={!brief}>
            <p className="-mt-1.5 rounded-md bg-surface/70 px-2 py-1.5 font-mono text-2xs text-soft">
              {evidence.join('\n')}
            </p>
          </Folded>
        )}
        {problem.place && (
          <p className="font-mono text-2xs text-soft">
            {problem.place.file}:{problem.place.line}
          </p>
        )}
      </div>
      {action}
    </div>
  )
}

export function Warning({ children, action }: { children: ReactNode; action?: ReactNode }) {
  const { warning } = use(WordingContext)
  return (
    <div className="flex min-h-9 shrink-0 items-center gap-2 border-b bg-warn-wash px-4 py-1 text-xs text-warn">
      <TriangleAlert />
      <p className="min-w-0 flex-1 wrap-anywhere">{typeof children === 'string' ? warning(children) : children}</p>
      {action}
    </div>
  )
}
