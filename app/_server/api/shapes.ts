import { z } from 'zod'
import type { RunPlan } from '@/lib/jobs/plan-run'
import type { JsonObject } from '@/lib/json/value'
import { InletError } from '@/lib/model/errors'
import { ENVIRONMENTS } from '@/lib/model/schema/environment'
import { getSourceByName, type StoredSource } from '@/lib/store/sources'

export const name = z
  .string()
  .regex(/^\P{Cc}+$/u, 'it is empty, or has a control character')
  .meta({ pattern: undefined })
export const ofSource = z.strictObject({ source: name.describe("The source's name.") })
export const environment = z.enum(ENVIRONMENTS)
export const runStatus = z.enum(['queued', 'running', 'succeeded', 'failed', 'cancelled'])
export const time = z
  .date()
  .transform((date) => date.toISOString())
  .pipe(z.iso.datetime())
  .meta({ pattern: undefined })

export const problem = z.object({
  code: z.string(),
  message: z.string(),
  fix: z.string().optional(),
  place: z.object({ file: z.string(), line: z.number() }).optional(),
})

export function found<T>(value: T | null, what: string): T {
  if (value !== null) return value
  throw new InletError({ code: 'not_found', message: `There is no ${what}.` })
}

export const sourceNamed = async (name: string): Promise<StoredSource> =>
  found(await getSourceByName(name), `source "${name}"`)

/** What runs and backfills have in common. */
export const plan = ofSource.extend({
  sync: name,
  environment: environment.default('production'),
  params: z.record(z.string(), z.unknown()).optional().describe("Values for {{ params.NAME }}, over the source's own."),
})

export async function planOf({ source, sync, environment, params }: z.output<typeof plan>): Promise<RunPlan> {
  return { sourceId: (await sourceNamed(source)).id, sync, environment, params: params as JsonObject | undefined }
}
