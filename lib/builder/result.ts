import { type Problem, toProblem } from '../model/errors'

/** What the server answers the browser with. */
export type Result<T> = { ok: true; value: T } | { ok: false; problem: Problem }

const UNREACHABLE: Problem = {
  code: 'network',
  message: 'Inlet did not answer.',
  fix: 'Check that it is still running, then try again.',
}

/** Makes a failure to reach the server one more problem to show. */
export const reach = <T>(answer: Promise<Result<T>>): Promise<Result<T>> =>
  answer.catch(() => ({ ok: false, problem: UNREACHABLE }))

export const fetchResult = <T>(url: string, init?: RequestInit): Promise<Result<T>> =>
  reach(fetch(url, init).then((response) => response.json()))

export function attempt<T>(work: () => T): Result<T> {
  try {
    return { ok: true, value: work() }
  } catch (error) {
    return { ok: false, problem: toProblem(error) }
  }
}
