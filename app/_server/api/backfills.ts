import { z } from 'zod'
import * as jobs from '@/lib/jobs/backfills'
import * as store from '@/lib/store/backfills'
import { getSource } from '@/lib/store/sources'
import { endpoint } from './endpoint'
import { environment, found, plan, planOf, runStatus } from './shapes'

const ofBackfill = z.strictObject({ backfill: z.uuid() })
const output = z.object({
  id: z.string(),
  source: z.string(),
  sync: z.string(),
  environment,
  from: z.string(),
  to: z.string(),
  parallelism: z.number(),
  status: runStatus.exclude(['queued']),
  counts: z.record(runStatus, z.number()),
  dates: z.array(z.object({ date: z.string(), status: runStatus, runId: z.string(), rows: z.number().nullable() })),
})

async function read(id: string) {
  const backfill = found(await store.getBackfill(id), 'such backfill')
  return { ...backfill, source: found(await getSource(backfill.sourceId), 'such backfill').name }
}

export const startBackfill = endpoint(
  {
    method: 'POST',
    path: '/api/v1/backfills',
    summary: 'Start backfill',
    input: plan.extend({
      from: z.iso.date(),
      to: z.iso.date().describe('The last date, included.'),
      scheduled: z.boolean().optional().describe("A run for each time of the sync's schedule, and not one a date."),
      parallelism: z.int().min(1).max(jobs.MOST_PARALLEL_DATES).optional(),
    }),
    output,
    status: 202,
  },
  async ({ from, to, scheduled, parallelism, ...input }) =>
    read(await jobs.startBackfill({ ...(await planOf(input)), from, to, scheduled, parallelism })),
)

export const getBackfill = endpoint(
  { method: 'GET', path: '/api/v1/backfills/{backfill}', summary: 'Get backfill', input: ofBackfill, output },
  ({ backfill }) => read(backfill),
)

function command(verb: string, summary: string, work: (id: string) => Promise<unknown>) {
  const path = `/api/v1/backfills/{backfill}/${verb}`
  return endpoint({ method: 'POST', path, summary, input: ofBackfill, output, status: 202 }, async ({ backfill }) => {
    await work((await read(backfill)).id)
    return read(backfill)
  })
}

export const cancelBackfill = command('cancel', 'Cancel backfill', jobs.cancelBackfill)
export const retryBackfill = command('retry', 'Retry failed dates', jobs.retryFailedDates)
