import { LinkButton } from '@/components/ui/button'
import { ProblemNotice } from '@/components/ui/notice'
import type { Problem } from '@/lib/model/errors'

/** In place of a page whose content is in a database that could not be read. */
export function Unreachable({ sourceId, problem }: { sourceId: string; problem: Problem }) {
  return (
    <div className="m-auto flex w-full max-w-xl flex-col items-start gap-3 p-6">
      <h1 className="font-semibold">The destination could not be read</h1>
      <ProblemNotice problem={problem} />
      <LinkButton href={`/sources/${sourceId}?page=destination`}>Go to the destination</LinkButton>
    </div>
  )
}
