import { useRouter } from 'next/navigation'
import { useState, useTransition } from 'react'
import { type Result, reach } from '@/lib/builder/result'
import type { Problem } from '@/lib/model/errors'

/** Runs a server action, and goes to the address that it answers with, if any. */
export function useAction() {
  const router = useRouter()
  const [isPending, startTransition] = useTransition()
  const [problem, setProblem] = useState<Problem>()
  function perform(action: () => Promise<Result<unknown>>) {
    startTransition(async () => {
      const result = await reach(action())
      setProblem(result.ok ? undefined : result.problem)
      if (result.ok && typeof result.value === 'string') router.push(result.value)
    })
  }
  return { perform, isPending, problem, dismiss: () => setProblem(undefined) }
}
