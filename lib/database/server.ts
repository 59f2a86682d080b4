import pg from 'pg'
import { InletError, messageOf } from '../model/errors'
import { codeOf } from './files'
import { createPool, type Database } from './pool'

const CONNECT_TIMEOUT_MS = 15_000

/** The pool's own time-out would also fail callers that are only waiting for a busy pool. */
class ImpatientClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    // The pool hides the password from spreading.
    super({ ...config, password: config?.password, connectionTimeoutMillis: CONNECT_TIMEOUT_MS })
    // When pg itself gives up on a login, it leaves the socket open until the server's time-out.
    this.connection.once('error', () => this.connection.stream.destroy())
  }
}

export async function openServer(url: string): Promise<Database> {
  const target = describe(url)
  const pool = serverPool({ connectionString: url })
  try {
    const client = await pool.connect()
    client.release()
  } catch (error) {
    await pool.end()
    throw new InletError({ code: 'database', ...explainConnecting(error, target) })
  }
  return { pool, url, embedded: false, close: () => pool.end() }
}

export function serverPool(config: pg.PoolConfig): pg.Pool {
  return createPool({
    ...config,
    Client: ImpatientClient,
    // Not a start-up option: `options` in the URL would replace it, and poolers refuse those.
    onConnect: (client) => client.query("SET timezone = 'UTC'"),
  })
}

interface Target {
  address: string
  user?: string
  database?: string
  /** Where the user wrote all this. */
  setting: string
  /** What to check when nothing more exact is known. */
  advice: string
}

function describe(url: string): Target {
  // An unescaped / ? or # in a password makes part of it read as the host or the database, which messages show.
  const wellFormed = /^postgres(ql)?:\/\/[^/?#]*(\/[^?#@]*)?(\?([\w.-]+=[^&#]*&?)*)?$/i.test(url)
  try {
    if (wellFormed) {
      const { host, port, user, database } = new pg.Client({ connectionString: url })
      return {
        address: `${host}:${port}`,
        user,
        database,
        setting: 'DATABASE_URL',
        advice: 'Check the host, port and sslmode in DATABASE_URL',
      }
    }
  } catch (error) {
    if (codeOf(error) === 'ENOENT')
      throw new InletError({
        code: 'database',
        message: `DATABASE_URL names a certificate file that is missing: ${messageOf(error)}.`,
        fix: 'Check sslrootcert, sslcert and sslkey.',
      })
  }
  throw new InletError({
    code: 'database',
    message: 'DATABASE_URL is not a Postgres URL.',
    fix: 'Write it as postgresql://user:password@host:5432/database, and percent-encode any / ? # or % in the password.',
  })
}

export function explainConnecting(
  error: unknown,
  { address, user, database, setting, advice }: Target,
): { message: string; fix: string } {
  const code = codeOf(error)
  if (code === 'ECONNREFUSED')
    return {
      message: `The Postgres server at ${address} refused the connection.`,
      fix: `Start the server, or correct the host and port in ${setting}. Remove it to use the default database.`,
    }
  if (code === '28P01' || code === '28000' || messageOf(error).startsWith('SASL'))
    return {
      message: `The Postgres server at ${address} did not let "${user}" in: ${messageOf(error)}.`,
      fix: `Check the user name and password in ${setting}.`,
    }
  if (code === '3D000')
    return {
      message: `The Postgres server at ${address} has no database "${database}".`,
      fix: `Create it with CREATE DATABASE, or correct the name in ${setting}.`,
    }
  return {
    message: `Cannot connect to the Postgres server at ${address}: ${messageOf(error)}.`,
    fix: `${advice}, and that this machine can reach the server.`,
  }
}
