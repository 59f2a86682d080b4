import type pg from 'pg'
import { valueAt } from '../builder/edit-yaml'
import { withTablesDatabase } from '../destinations/tables-database'
import { DESTINATION } from '../model/names'
import { readYaml } from '../model/read-yaml'
import { getDatabase } from '../store/client'
import { prepare } from './prepare'

/** Runs `work` on the database that holds a stored source's tables, positions and list of files. */
export async function withSourceTables<T>(
  source: { id: string; yaml: string },
  work: (pool: pg.Pool) => Promise<T>,
): Promise<T> {
  const own = async () => (await getDatabase()).pool
  // Tables in the app's own database can be read whatever is wrong with their source.
  if (valueAt(readYaml(source.yaml, '').value, ['destination', 'type']) !== 'postgres') return work(await own())
  const { file, inputs } = await prepare(source.id, { part: DESTINATION })
  return withTablesDatabase(file, inputs, own, work)
}
