import { getPrisma } from './client'
import type { Worker } from './generated/client'

export type { Worker }

/** A worker, or a run, that has been silent for this long is taken for dead. */
export const SILENCE_SECONDS = 15

/** The workers that are alive. With none, runs stay queued. */
export async function listWorkers(): Promise<Worker[]> {
  return (await getPrisma()).$queryRaw`
    SELECT id, name, concurrency, started_at AS "startedAt", seen_at AS "seenAt" FROM _inlet_app.workers
    WHERE seen_at > now() - ${SILENCE_SECONDS} * interval '1 second' ORDER BY started_at`
}

export async function announceWorker({
  id,
  name,
  concurrency,
}: Pick<Worker, 'id' | 'name' | 'concurrency'>): Promise<void> {
  await (await getPrisma()).$executeRaw`
    INSERT INTO _inlet_app.workers (id, name, concurrency, seen_at) VALUES (${id}, ${name}, ${concurrency}, now())
    ON CONFLICT (id) DO UPDATE SET seen_at = now()`
}

/** Forgets the silent workers, and the one that is `leaving`, and frees the jobs that they held. */
export async function forgetWorkers(leaving = ''): Promise<void> {
  await (await getPrisma()).$executeRaw`
    WITH gone AS (
      DELETE FROM _inlet_app.workers WHERE id = ${leaving} OR seen_at < now() - ${SILENCE_SECONDS} * interval '1 second' RETURNING id
    ) SELECT _inlet_jobs.force_unlock_workers(array_agg(id)) FROM gone HAVING count(*) > 0`
}
