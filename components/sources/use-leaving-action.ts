import { useRouter } from 'next/navigation'
import { useState, useTransition } from 'react'
import { type Result, reach } from '@/lib/builder/result'
import type { Problem } from '@/lib/model/errors'

/** Runs an action that answers with a page's address, and goes there. It is pending until that page is shown. */
export function useLeavingAction<Input>(action: (input: Input) => Promise<Result<string>>) {
  const router = useRouter()
  const [pending, startTransition] = useTransition()
  const [problem, setProblem] = useState<Problem>()
  function start(input: Input) {
    setProblem(undefined)
    startTransition(async () => {
      const result = await reach(action(input))
      if (result.ok) startTransition(() => router.push(result.value))
      else setProblem(result.problem)
    })
  }
  return { start, pending, problem }
}
