import { Wrench } from 'lucide-react'
import { LinkButton } from '@/components/ui/button'
import { ProblemNotice } from '@/components/ui/notice'
import { queryOf } from '@/components/ui/query-of'
import type { ListedRun } from '@/lib/store/runs'
import type { StoredSource } from '@/lib/store/sources'

/** Why a run failed, with the way to the setting that is to blame. */
export function Failure({ run, source, lead = '' }: { run: ListedRun; source: StoredSource; lead?: string }) {
  const { problem } = run
  if (!problem) return null
  const builder = `/sources/${source.id}`
  const [label, href] =
    problem.code === 'missing_secret'
      ? ['Enter the secret', builder + (source.hasEnvironments ? '/environments' : '?page=secrets')]
      : problem.place
        ? ['Fix in the builder', builder + queryOf({ field: JSON.stringify(problem.place.path) })]
        : ['Open in the builder', builder + queryOf({ sync: run.sync })]
  const action = (
    <LinkButton href={href} prefetch={false} size="small" icon={<Wrench />}>
      {label}
    </LinkButton>
  )
  return <ProblemNotice problem={{ ...problem, message: lead + problem.message }} action={action} />
}
