import { InletError, type Problem } from '../../model/errors'

/** A failure that a response caused. */
export class ResponseError extends InletError {
  constructor(
    problem: Problem,
    readonly status: number,
  ) {
    super(problem)
  }
}
