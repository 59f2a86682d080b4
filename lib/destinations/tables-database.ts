import type pg from 'pg'
import type { Commons } from '../engine/commons'
import type { Inputs } from '../engine/context'
import type { SourceFile } from '../model/source-file'
import { recordsReader } from '../warehouse/commons'
import type { Borrowed } from './pools'
import { inDestination } from './settings'

/** Runs `work` on the database that holds a source's tables: its own server, or else the one that `own` gives. */
export async function withTablesDatabase<T>(
  file: SourceFile,
  inputs: Inputs,
  own: () => Promise<pg.Pool>,
  work: (pool: pg.Pool) => Promise<T>,
): Promise<T> {
  const { destination } = file.source
  if (destination?.type !== 'postgres') return work(await own())
  const { connectPostgres } = await import('./postgres')
  let borrowed!: Borrowed
  await inDestination(file, inputs, async (context) => {
    borrowed = await connectPostgres(destination, context)
  })
  return work(borrowed.pool).finally(borrowed.giveBack)
}

/** Tokens and rate limits stay where they are, and `forEach.sql` reads the source's own server if it has one. */
export function commonsFor(file: SourceFile, inputs: Inputs): Commons {
  if (file.source.destination?.type !== 'postgres') return inputs.commons
  const unused = () => Promise.reject(new Error('A source with a server of its own needs no other database.'))
  return {
    ...inputs.commons,
    query: (...query) =>
      withTablesDatabase(file, inputs, unused, (pool) => recordsReader(inputs.commons.sandboxed)(pool, ...query)),
  }
}
