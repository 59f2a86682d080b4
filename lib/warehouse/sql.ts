import type pg from 'pg'
import { InletError, messageOf } from '../model/errors'

export type Queryable = Pick<pg.PoolClient, 'query'>

export function quote(...names: string[]): string {
  return names.map((name) => `"${name.replaceAll('"', '""')}"`).join('.')
}

export function quoteAll(names: string[]): string {
  return names.map((name) => quote(name)).join(', ')
}

export function sqlStateOf(error: unknown): string | undefined {
  return error instanceof Error && 'severity' in error ? (error as pg.DatabaseError).code : undefined
}

export async function inTransaction<T>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<T>,
  begin = 'BEGIN',
): Promise<T> {
  const client = await pool.connect()
  let broken = false
  try {
    await client.query(begin)
    const result = await work(client)
    await client.query('COMMIT')
    return result
  } catch (error) {
    await client.query('ROLLBACK').catch(() => {
      broken = true
    })
    throw error
  } finally {
    client.release(broken)
  }
}

const FIXES: [sqlState: RegExp, fix: string][] = [
  [/^42501/, 'Grant the database user the right to create schemas and tables, or connect as another user.'],
  [/^53100/, "Free some space on the database's disk."],
  [/^23/, 'A constraint on the table refuses the new rows. Change or drop it.'],
  [/^22P05/, "The database's encoding cannot hold this text. Use one that was created with ENCODING 'UTF8'."],
  [/^22/, 'A value does not fit a column whose type was changed by hand. Change it back, or to a wider type.'],
  [/^(0A|2B|42804|42883)/, 'Something that was added to the table stands in the way. Drop it, run, and add it again.'],
  [/^54/, 'Lower "maxColumns", keep wide objects whole with "keepJson", or choose a shorter key.'],
]

/** The connection broke or the server is restarting: nothing is wrong with the run itself. */
export class DatabaseLost extends InletError {}

/** Anything that went wrong in the database, as an error for the user. */
export function explainDatabaseError(error: unknown): unknown {
  if (error instanceof InletError || (error as Error)?.name === 'AbortError') return error
  const state = sqlStateOf(error)
  const detail = (error as pg.DatabaseError).detail
  // A full disk can also stop the server, under another SQLSTATE.
  const cause = /the disk of .* is full|No space left on device/.test(messageOf(error)) ? '53100' : (state ?? '')
  const fix =
    FIXES.find(([pattern]) => pattern.test(cause))?.[1] ?? 'Check that the database is running, and try again.'
  const Kind = state === undefined || /^(08|57P)/.test(state) ? DatabaseLost : InletError
  return new Kind({
    code: 'database',
    message: `The database failed: ${messageOf(error)}.${detail ? ` ${detail}` : ''}`,
    fix,
  })
}

/** As `types`, it leaves every value as Postgres spells it, so that nothing is rounded. */
export const AS_TEXT = { getTypeParser: () => (text: string) => text }
