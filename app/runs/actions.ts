'use server'
// An action that answers with an address takes the user there.
import { z } from 'zod'
import { environmentName, ofSource } from '@/app/_server/inputs'
import { action } from '@/app/_server/serve'
import * as backfills from '@/lib/jobs/backfills'
import * as runs from '@/lib/jobs/runs'
import { pauseSync } from '@/lib/store/syncs'

const ofSync = ofSource.extend({ sync: z.string() })
const ofLine = ofSync.extend({ environment: environmentName })
const ofRun = z.object({ run: z.uuid() })
const ofBackfill = z.object({ backfill: z.uuid() })

export const runNow = action(
  ofLine,
  async ({ id, ...line }) => `/runs/${await runs.enqueueRun({ sourceId: id, ...line })}`,
)

export const runGroup = action(z.object({ group: z.string() }), async ({ group }) => {
  await runs.runGroup(group)
  return `/?${new URLSearchParams({ q: group })}`
})

export const cancelRun = action(ofRun, ({ run }) => runs.cancelRun(run))

export const retryRun = action(ofRun, async ({ run }) => `/runs/${await runs.retryRun(run)}`)

export const setPaused = action(ofSync.extend({ paused: z.boolean() }), ({ id, sync, paused }) =>
  pauseSync(id, sync, paused),
)

export const startBackfill = action(
  ofLine.extend({ from: z.string(), to: z.string(), scheduled: z.boolean().optional(), parallelism: z.int() }),
  async ({ id, ...request }) => `/backfills/${await backfills.startBackfill({ sourceId: id, ...request })}`,
)

export const cancelBackfill = action(ofBackfill, ({ backfill }) => backfills.cancelBackfill(backfill))

export const retryFailedDates = action(ofBackfill, ({ backfill }) => backfills.retryFailedDates(backfill))
