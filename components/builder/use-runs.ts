import { useMutation, useQuery } from '@tanstack/react-query'
import { cancelSync, startSync } from '@/app/sources/actions'
import { fetchResult, reach } from '@/lib/builder/result'
import type { RunView } from '@/lib/jobs/views'
import { InletError, toProblem } from '@/lib/model/errors'
import { useDraft } from './draft'
import { secretsStored } from './use-secrets'

const POLL_MILLISECONDS = 400

/** Each sync's latest run, kept fresh while one is going. */
export function useRuns(initial: RunView[]) {
  const { source, problems, save, setFailure } = useDraft()
  const runs = useQuery({
    queryKey: ['runs', source.id],
    initialData: initial,
    async queryFn({ signal }) {
      const result = await fetchResult<RunView[]>(`/api/sources/${source.id}/runs`, { signal })
      if (!result.ok) throw new InletError(result.problem)
      return result.value
    },
    refetchInterval: ({ state }) =>
      state.data?.some(({ status }) => status === 'running') ? POLL_MILLISECONDS : false,
  })

  const start = useMutation({
    async mutationFn(sync: string) {
      await secretsStored()
      if (!(await save())) return
      const result = await reach(startSync({ id: source.id, sync }))
      await runs.refetch()
      if (!result.ok) throw new InletError(result.problem)
    },
  })

  async function cancel(sync: string) {
    const result = await reach(cancelSync({ id: source.id, sync }))
    if (!result.ok) setFailure(result.problem)
  }

  function of(sync: string) {
    const run = runs.data.find((run) => run.sync === sync)
    const mine = start.variables === sync
    const error = (mine && start.error) || runs.error
    return {
      run,
      starting: mine && start.isPending,
      blocked: problems.length > 0,
      problem: error ? toProblem(error) : undefined,
      onStart: () => start.mutate(sync),
      onCancel: () => cancel(sync),
    }
  }

  return { latest: runs.data, of }
}
