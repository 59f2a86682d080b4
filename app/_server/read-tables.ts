import type pg from 'pg'
import type { Result } from '@/lib/builder/result'
import { withSourceTables } from '@/lib/jobs/source-tables'
import { InletError, toProblem } from '@/lib/model/errors'

/** For a page: a destination that is down is something to show, and no fault of the app's. */
export function readTables<T>(
  source: { id: string; yaml: string },
  work: (pool: pg.Pool) => Promise<T>,
): Promise<Result<T>> {
  return withSourceTables(source, work).then(
    (value) => ({ ok: true, value }),
    (error) => (error instanceof InletError ? { ok: false, problem: toProblem(error) } : Promise.reject(error)),
  )
}
