import { randomUUID } from 'node:crypto'
import { Readable } from 'node:stream'
import type pg from 'pg'
import type { Context, Inputs } from '../engine/context'
import { type Problem, placed, toProblem } from '../model/errors'
import type { SourceFile } from '../model/source-file'
import { createSchema } from '../warehouse/bookkeeping'
import { explainDatabaseError, quote } from '../warehouse/sql'
import { connectPostgres } from './postgres'
import { inDestination } from './settings'
import { openStores } from './stores/open'
import type { Store } from './stores/store'

export interface DestinationReport {
  ok: boolean
  stages: { name: 'connect' | 'create' | 'parquet' | 'files'; ok: boolean; milliseconds: number; detail: string }[]
  problem?: Problem
}

type Stage = DestinationReport['stages'][number]

/** Tries what a run needs of the destination, up to the first failure, and leaves no table or file. */
export function testDestination(file: SourceFile, inputs: Inputs): Promise<DestinationReport> {
  return inDestination(file, inputs, async (context) => {
    const stages: Stage[] = []
    try {
      await tryAll(context, async (name, work) => {
        const stage = { name, ok: false, milliseconds: 0, detail: 'Failed' }
        const started = performance.now()
        stages.push(stage)
        stage.detail = await work().finally(() => {
          stage.milliseconds = Math.round(performance.now() - started)
        })
        stage.ok = true
      })
      return { ok: true, stages }
    } catch (error) {
      return { ok: false, stages, problem: toProblem(placed(error, file.locate('destination'))) }
    }
  })
}

async function tryAll(context: Context, stage: (name: Stage['name'], work: () => Promise<string>) => Promise<void>) {
  const { name, destination } = context.file.source
  if (destination?.type === 'postgres') {
    let pool: pg.Pool
    await stage('connect', async () => {
      const borrowed = await connectPostgres(destination, context)
      context.onClose(borrowed.giveBack)
      pool = borrowed.pool
      const { rows } = await pool.query("SELECT split_part(current_setting('server_version'), ' ', 1) AS version")
      return `Postgres ${rows[0].version}, ${pool.options.ssl ? 'over TLS' : 'not encrypted'}`
    })
    await stage('create', () => tryCreating(pool, name))
  }
  const { parquet, raw } = await openStores(context)
  if (parquet) await stage('parquet', () => tryWriting(parquet))
  if (raw) await stage('files', () => tryWriting(raw))
}

async function tryCreating(pool: pg.Pool, source: string): Promise<string> {
  const client = await pool.connect()
  try {
    await client.query('BEGIN')
    for (const schema of [source, '_inlet']) {
      await createSchema(client, schema)
      await client.query(`CREATE TABLE ${quote(schema, `test_${randomUUID()}`)} ()`)
    }
    return `Tables can be created in the schemas ${source} and _inlet`
  } catch (error) {
    throw explainDatabaseError(error)
  } finally {
    await client.query('ROLLBACK').catch(() => {})
    client.release()
  }
}

async function tryWriting(store: Store): Promise<string> {
  const folder = `_inlet-test-${randomUUID()}`
  await store.put(`${folder}/test`, Readable.from([Buffer.from('Inlet')]))
  await store.list(folder).finally(() => store.remove(`${folder}/test`))
  return `Files can be written, listed and removed in ${store.location}`
}
