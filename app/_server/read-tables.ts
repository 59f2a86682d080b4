import type pg from 'pg'
import type { Result } from '@/lib/builder/result'
import { withSourceTables } from '@/lib/jobs/source-tables'
import { InletError, toProblem } from '@/lib/model/errors'
import type { Environment } from '@/lib/model/schema/environment'
import type { StoredSource } from '@/lib/store/sources'

/** For a page: a destination that is down is something to show, and no fault of the app's. */
export function readTables<T>(
  source: StoredSource,
  work: (pool: pg.Pool, schema: string) => Promise<T>,
  environment?: Environment,
): Promise<Result<T>> {
  return withSourceTables(source, work, environment).then(
    (value) => ({ ok: true, value }),
    (error) => (error instanceof InletError ? { ok: false, problem: toProblem(error) } : Promise.reject(error)),
  )
}
