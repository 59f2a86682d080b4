import { pgDump } from '@electric-sql/pglite-tools'
import { openCluster } from '../embedded/pglite'

export interface Definitions {
  /** Schemas, types, functions, tables and views. */
  beforeRows: string
  /** Indexes, keys and triggers, and the contents of materialized views. */
  afterRows: string
}

/** The SQL that makes everything but the rows of a stopped database. Owners and grants belong to one server. */
export async function dumpDefinitions(cluster: string): Promise<Definitions> {
  const pg = await openCluster(cluster)
  async function section(name: string): Promise<string> {
    const dump = await pgDump({ pg, args: [`--section=${name}`, '--no-owner', '--no-privileges'] })
    // pg_dump leaves its read-only transaction open.
    await pg.exec('COMMIT')
    // Servers before Postgres 17 lack this setting.
    return (await dump.text()).replace('\nSET transaction_timeout = 0;', '')
  }
  try {
    return { beforeRows: await section('pre-data'), afterRows: await section('post-data') }
  } finally {
    await pg.close()
  }
}
