import type { Stage } from '../reports'

/** One part of reaching an origin. It has no detail until it has succeeded. */
export interface Step {
  origin: string
  name: Stage['name']
  started: number
  ended?: number
  detail?: string
}

/** Does one step, and records it if a trace is kept. */
export async function traced<T>(
  trace: Step[] | undefined,
  at: Pick<Step, 'origin' | 'name'>,
  work: () => Promise<T>,
  describe: (result: T) => string,
): Promise<T> {
  if (!trace) return work()
  const step: Step = { ...at, started: performance.now() }
  trace.push(step)
  const result = await work().finally(() => {
    step.ended = performance.now()
  })
  step.detail = describe(result)
  return result
}
