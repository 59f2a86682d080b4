import { z } from 'zod'
import * as jobs from '@/lib/jobs/runs'
import * as store from '@/lib/store/runs'
import { endpoint } from './endpoint'
import { environment, found, name, plan, planOf, problem, runStatus, sourceNamed, time } from './shapes'

const ofRun = z.strictObject({ run: z.uuid() })
const run = z.object({
  id: z.string(),
  number: z.number(),
  source: z.string(),
  sync: z.string(),
  version: z.number(),
  environment,
  trigger: z.string(),
  status: runStatus,
  date: z.string().nullable(),
  backfillId: z.string().nullable(),
  queuedAt: time,
  startedAt: time.nullable(),
  finishedAt: time.nullable(),
  rows: z.number().nullable(),
  problem: problem.nullable(),
})

const shown = (run: store.ListedRun) => ({ ...run, source: run.sourceName })
const read = async (id: string) => shown(found(await store.getRun(id), 'such run'))

export const startRun = endpoint(
  {
    method: 'POST',
    path: '/api/v1/runs',
    summary: 'Start run',
    input: plan.extend({
      date: z.iso.date().optional().describe('The value of run.date.'),
      full: z.boolean().optional().describe('Rebuild the tables from nothing.'),
    }),
    output: run,
    status: 202,
  },
  async ({ date, full, ...input }) =>
    read(await jobs.enqueueRun({ ...(await planOf(input)), date, full, trigger: 'api' })),
)

export const listRuns = endpoint(
  {
    method: 'GET',
    path: '/api/v1/runs',
    summary: 'List runs, newest first',
    input: z
      .strictObject({
        source: name,
        sync: name,
        environment,
        status: runStatus,
        before: z.coerce
          .number()
          .int()
          .min(1)
          .max(2 ** 31 - 1)
          .describe('For the next page: the last `number` on this one.'),
        limit: z.coerce.number().int().min(1).max(1000).describe('Default: 50.'),
      })
      .partial(),
    output: z.object({ runs: z.array(run) }),
  },
  async ({ source, ...filter }) => {
    const sourceId = source && (await sourceNamed(source)).id
    return { runs: (await store.listRuns({ ...filter, sourceId })).map(shown) }
  },
)

export const getRun = endpoint(
  { method: 'GET', path: '/api/v1/runs/{run}', summary: 'Get run', input: ofRun, output: run },
  ({ run }) => read(run),
)

export const cancelRun = endpoint(
  { method: 'POST', path: '/api/v1/runs/{run}/cancel', summary: 'Cancel run', input: ofRun, output: run, status: 202 },
  async ({ run }) => {
    await jobs.cancelRun((await read(run)).id)
    return read(run)
  },
)
