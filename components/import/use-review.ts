import { useEffect, useState } from 'react'
import type { Review } from '@/lib/builder/review-import'
import type { InputFile } from '@/lib/importers/importer'
import type { Problem } from '@/lib/model/errors'
import { fetchReview } from './create'

/** Lets several ticks make one request. */
const PAUSE_MILLISECONDS = 150

interface Answer {
  asked?: unknown[]
  review?: Review
  problem?: Problem
}

/** What the server makes of the files. The last review stays in view while the next is on its way, or is refused. */
export function useReview(
  files: InputFile[],
  url: string | undefined,
  endpoints: string[] | undefined,
  assignments?: string,
) {
  const [answer, setAnswer] = useState<Answer>({})
  const [attempt, setAttempt] = useState(0)
  useEffect(() => {
    const controller = new AbortController()
    const timer = setTimeout(
      async () => {
        const result = await fetchReview({ files, url, endpoints, assignments }, controller.signal)
        if (controller.signal.aborted) return
        const asked = [files, url, endpoints, assignments, attempt]
        setAnswer(({ review, asked: before }) =>
          result.ok
            ? { asked, review: result.value }
            : { asked, problem: result.problem, review: before?.[0] === files ? review : undefined },
        )
      },
      endpoints ? PAUSE_MILLISECONDS : 0,
    )
    return () => {
      clearTimeout(timer)
      controller.abort()
    }
  }, [files, url, endpoints, assignments, attempt])
  const isLoading = [files, url, endpoints, assignments, attempt].some((part, index) => part !== answer.asked?.[index])
  return {
    review: answer.review,
    problem: isLoading ? undefined : answer.problem,
    isLoading,
    retry: () => setAttempt(attempt + 1),
  }
}
