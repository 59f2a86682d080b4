import { InletError } from '../model/errors'
import { DAY_MS } from '../model/syntax/duration'
import { getPrisma } from './client'

export interface Retention {
  runDays: number
  /** For request logs, timelines and states. */
  logDays: number
  auditDays: number
}

const BATCH = 2000

export function retentionOf(variables: Record<string, string | undefined>): Retention {
  function daysIn(name: string, usual: number): number {
    const text = variables[name]?.trim()
    if (!text) return usual
    if (/^[1-9]\d{0,4}$/.test(text)) return Number(text)
    throw new InletError({
      code: 'usage',
      message: `${name} is "${text}".`,
      fix: `Set it to a number of days, such as ${usual}.`,
    })
  }
  return {
    runDays: daysIn('INLET_KEEP_RUNS_DAYS', 90),
    logDays: daysIn('INLET_KEEP_LOGS_DAYS', 14),
    auditDays: daysIn('INLET_KEEP_AUDIT_DAYS', 365),
  }
}

/** The last run of each sync in production stays, however old. A backfill goes whole, once all of its runs are old. */
export async function pruneHistory({ runDays, logDays, auditDays }: Retention, now = new Date()): Promise<void> {
  const prisma = await getPrisma()
  const [runsBefore, logsBefore, auditBefore] = [runDays, logDays, auditDays].map(
    (days) => new Date(now.getTime() - days * DAY_MS),
  )
  const inBatches = async (remove: () => Promise<number>) => {
    while ((await remove()) === BATCH);
  }
  await inBatches(
    () => prisma.$executeRaw`
      DELETE FROM _inlet_app.runs WHERE id IN (
        SELECT id FROM _inlet_app.runs r WHERE finished_at < ${runsBefore} AND backfill_id IS NULL
          AND NOT EXISTS (SELECT FROM _inlet_app.deployed_syncs WHERE last_run_id = r.id) LIMIT ${BATCH})`,
  )
  await inBatches(
    () => prisma.$executeRaw`
      DELETE FROM _inlet_app.run_logs WHERE run_id IN (
        SELECT run_id FROM _inlet_app.run_logs JOIN _inlet_app.runs r ON r.id = run_id WHERE finished_at < ${logsBefore}
          AND NOT EXISTS (SELECT FROM _inlet_app.deployed_syncs WHERE last_run_id = r.id) LIMIT ${BATCH})`,
  )
  await inBatches(
    () => prisma.$executeRaw`
      DELETE FROM _inlet_app.audit_log WHERE id IN (
        SELECT id FROM _inlet_app.audit_log WHERE at < ${auditBefore} LIMIT ${BATCH})`,
  )
  await prisma.backfill.deleteMany({
    where: { runs: { none: { OR: [{ finishedAt: null }, { finishedAt: { gte: runsBefore } }] } } },
  })
  await prisma.$executeRaw`
    SELECT FROM _inlet_jobs.complete_jobs(ARRAY(SELECT id FROM _inlet_jobs.jobs WHERE attempts >= max_attempts))`
}
