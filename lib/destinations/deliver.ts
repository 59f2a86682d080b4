import type pg from 'pg'
import type { Inputs } from '../engine/context'
import { InletError, toProblem } from '../model/errors'
import { type SourceFile, syncOf } from '../model/source-file'
import { planTables } from '../model/tables'
import { Lease } from '../warehouse/lease'
import type { RunOptions, RunSummary } from '../warehouse/run-sync'
import { copyRawFiles } from './raw-files'
import { inDestination } from './settings'
import { openStores } from './stores/open'

/** Loads a sync, and then brings its files up to date. What that fails to write stays noted for the next run. */
export async function loadAndDeliver(
  pool: pg.Pool,
  file: SourceFile,
  sync: string,
  options: RunOptions & Inputs,
  load: () => Promise<RunSummary>,
): Promise<RunSummary> {
  // A mistake in the settings is found before the first request.
  await inDestination(file, options, async (context) => void (await openStores(context)))
  const summary = await load()
  const source = file.source.name
  try {
    const deliveries = await inDestination(file, options, async (context) => {
      const { parquet, raw } = await openStores(context)
      // Or two runs could write one file, the older last.
      const lease = await Lease.take(pool, source, sync)
      lease.stopBeating()
      return lease.endAfter(async () => {
        const done: NonNullable<RunSummary['deliveries']> = []
        if (parquet) {
          const { mirrorTables } = await import('./parquet/mirror')
          const tables = planTables(syncOf(file, sync))
          const counts = await mirrorTables(
            { pool, store: parquet, source, sync, signal: context.signal },
            tables,
            options.full,
          )
          done.push({ what: 'Parquet', location: parquet.location, ...counts })
        }
        if (raw)
          done.push({
            what: 'raw',
            location: raw.location,
            written: await copyRawFiles(pool, raw, source, sync),
            removed: 0,
          })
        return done
      })
    })
    return { ...summary, deliveries }
  } catch (error) {
    const { message, fix, place } = toProblem(error)
    throw new InletError({
      code: 'delivery',
      message: `The tables were loaded, but not all of their files were written. ${message}`,
      fix: [fix, 'Nothing is lost: the next run writes what is missing.'].filter(Boolean).join(' '),
      place,
    })
  }
}
