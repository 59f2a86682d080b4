'use server'
import type pg from 'pg'
import { z } from 'zod'
import { ofSource } from '@/app/_server/inputs'
import { action } from '@/app/_server/serve'
import { startRun } from '@/lib/jobs/background-runs'
import { withSourceTables } from '@/lib/jobs/source-tables'
import { getSource, sourceIsGone } from '@/lib/store/sources'
import { editSavedValues, readSavedValues } from '@/lib/warehouse/saved-values'

const ofSync = ofSource.extend({ sync: z.string() })
const edit = z.object({ kind: z.enum(['position', 'state']), id: z.string(), text: z.string().max(100_000).optional() })
const noRefresh = { refresh: false }

async function inTables<T>(id: string, work: (pool: pg.Pool, schema: string) => Promise<T>): Promise<T> {
  const source = await getSource(id)
  if (!source) throw sourceIsGone()
  return withSourceTables(source, work)
}

export const readPositions = action(
  ofSync.extend({ search: z.string() }),
  ({ id, sync, search }) => inTables(id, (pool, schema) => readSavedValues(pool, schema, sync, search)),
  { ...noRefresh, audit: false },
)

export const editPositions = action(
  ofSync.extend({ edit: edit.optional() }),
  ({ id, sync, edit }) => inTables(id, (pool, schema) => editSavedValues(pool, schema, sync, edit)),
  noRefresh,
)

export const startFullSync = action(ofSync, ({ id, sync }) => startRun(id, sync, { full: true }), noRefresh)
