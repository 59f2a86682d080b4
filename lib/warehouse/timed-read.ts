import type pg from 'pg'
import { InletError } from '../model/errors'
import { AS_TEXT, sqlStateOf } from './sql'

export type Read = (text: string, values?: unknown[]) => Promise<(string | null)[][]>

const CANCELLED = '57014'
const SLACK_MS = 500

/** Runs `work` in a read-only transaction that is always rolled back, and is stopped after `seconds`. */
export async function timedRead<T>(pool: pg.Pool, seconds: number, work: (read: Read) => Promise<T>): Promise<T> {
  const tooSlow = new InletError({
    code: 'limit',
    message: `The query was stopped after ${seconds} s.`,
    fix: 'Make it read fewer rows, or add an index on the columns that it filters or sorts by.',
  })
  const client = await pool.connect()
  let timer: NodeJS.Timeout | undefined
  let abandoned = false
  try {
    // The clock starts after this, since the embedded database may first have others to serve.
    await client.query('BEGIN READ ONLY')
    const deadline = Date.now() + seconds * 1000
    const read: Read = async (text, values) => {
      await client.query(`SET LOCAL statement_timeout = ${Math.max(1, Math.round(deadline - Date.now()))}`)
      return (await client.query<(string | null)[]>({ text, values, rowMode: 'array', types: AS_TEXT })).rows
    }
    // The embedded database ignores statement_timeout, but stops the query of a client that has left.
    const overdue = new Promise<never>((_, reject) => {
      timer = setTimeout(
        () => {
          abandoned = true
          reject(tooSlow)
        },
        seconds * 1000 + SLACK_MS,
      )
    })
    return await Promise.race([work(read), overdue])
  } catch (error) {
    throw sqlStateOf(error) === CANCELLED ? tooSlow : error
  } finally {
    clearTimeout(timer)
    // A session's advisory locks outlive a rollback.
    const ending = 'ROLLBACK; SELECT pg_catalog.pg_advisory_unlock_all()'
    const isClean = !abandoned && (await client.query(ending).catch(() => false))
    client.release(!isClean)
  }
}
