import pg from 'pg'
import { InletError, messageOf } from '../model/errors'
import { codeOf } from '../system/files'
import { createPool, type Database } from './pool'

const CONNECT_TIMEOUT_MS = 15_000
// The first with gen_random_uuid().
const OLDEST_VERSION = 13
// pg reads times only in ISO, and whoever has waited for a lock must see what its holder wrote.
const SET_UP = `SELECT current_setting('server_version_num')::int / 10000 AS version, set_config('timezone', 'UTC', false),
  set_config('datestyle', 'ISO', false), set_config('standard_conforming_strings', 'on', false),
  set_config('default_transaction_isolation', 'read committed', false)`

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
    const [{ server_encoding: encoding }] = (await pool.query('SHOW server_encoding')).rows
    // SQL_ASCII stores any bytes as they come.
    if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII') {
      const message = `The database "${target.database}" has the encoding ${encoding}, which cannot hold all text.`
      throw new InletError({ code: 'database', message, fix: "Use one that was created with ENCODING 'UTF8'." })
    }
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
    async onConnect(client) {
      const [{ version }] = (await client.query(SET_UP)).rows
      if (version >= OLDEST_VERSION) return
      const fix = 'Upgrade the server, or use another.'
      throw new InletError({ code: 'database', message: `The server is older than Postgres ${OLDEST_VERSION}.`, fix })
    },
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
  if (error instanceof InletError) return { message: error.message, fix: error.fix ?? advice }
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
