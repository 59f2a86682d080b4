import { getPrisma } from './client'
import type { Backfill as Row } from './generated/client'
import type { Transaction } from './queue'
import type { RunStatus } from './runs'

/** The last try at a date, or at one scheduled time of it. */
export interface LatestRun {
  date: string
  time: Date | null
  status: RunStatus
  runId: string
  rows: number | null
}

/** A date has the status and the id of its most pressing run, and the rows of all. */
export type BackfillDate = Omit<LatestRun, 'time'>

const MOST_PRESSING_FIRST: RunStatus[] = ['running', 'queued', 'failed', 'cancelled', 'succeeded']

export interface Backfill extends Row {
  /** Running while any date is to come. After that: failed if any date did, else cancelled if any was. */
  status: Exclude<RunStatus, 'queued'>
  total: number
  counts: Record<RunStatus, number>
}

export function latestRunsOf(db: Transaction, id: string): Promise<LatestRun[]> {
  return db.$queryRaw`
    SELECT DISTINCT ON (date, time) date, time, status::text, id AS "runId", rows FROM _inlet_app.runs
    WHERE backfill_id = ${id} ORDER BY date, time, number DESC`
}

function datesOf(db: Transaction, id: string): Promise<BackfillDate[]> {
  return db.$queryRaw`
    SELECT DISTINCT ON (date) date, status, id AS "runId", sum(rows) OVER (PARTITION BY date) AS rows FROM (
      SELECT DISTINCT ON (date, time) date, time, status::text, id, rows FROM _inlet_app.runs
      WHERE backfill_id = ${id} ORDER BY date, time, number DESC
    ) latest ORDER BY date, array_position(${MOST_PRESSING_FIRST}::text[], status), time`
}

/** With each of its dates, oldest first. */
export async function getBackfill(id: string): Promise<(Backfill & { dates: BackfillDate[] }) | null> {
  const prisma = await getPrisma()
  const [row, dates] = await Promise.all([prisma.backfill.findUnique({ where: { id } }), datesOf(prisma, id)])
  return (
    row && {
      ...summarise(
        row,
        dates.map(({ status }) => ({ status, count: 1 })),
      ),
      dates,
    }
  )
}

/** Newest first. */
export async function listBackfills({
  limit = 20,
  ...where
}: {
  sourceId?: string
  sync?: string
  limit?: number
} = {}): Promise<Backfill[]> {
  const prisma = await getPrisma()
  const rows = await prisma.backfill.findMany({ where, orderBy: { createdAt: 'desc' }, take: limit })
  const counts = await prisma.$queryRaw<{ id: string; status: RunStatus; count: number }[]>`
    SELECT id, status, count(*)::int FROM (
      SELECT DISTINCT ON (id, date) id, status FROM (
        SELECT DISTINCT ON (backfill_id, date, time) backfill_id AS id, date, status::text FROM _inlet_app.runs
        WHERE backfill_id = ANY (${rows.map(({ id }) => id)}::text[]) ORDER BY backfill_id, date, time, number DESC
      ) latest ORDER BY id, date, array_position(${MOST_PRESSING_FIRST}::text[], status)
    ) dates GROUP BY id, status`
  return rows.map((row) =>
    summarise(
      row,
      counts.filter(({ id }) => id === row.id),
    ),
  )
}

function summarise(row: Row, groups: { status: RunStatus; count: number }[]): Backfill {
  const counts = { queued: 0, running: 0, succeeded: 0, failed: 0, cancelled: 0 }
  for (const { status, count } of groups) counts[status] += count
  const ending = counts.failed > 0 ? 'failed' : counts.cancelled > 0 ? 'cancelled' : 'succeeded'
  const total = groups.reduce((sum, { count }) => sum + count, 0)
  return { ...row, status: counts.queued + counts.running > 0 ? 'running' : ending, total, counts }
}
