import pg from 'pg'

export interface Database {
  pool: pg.Pool
  /** Includes the password. */
  url: string
  embedded: boolean
  close(): Promise<void>
}

const ignore = () => {}

export function createPool(config: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool({ fallback_application_name: 'inlet', keepAlive: true, ...config })
  // A lost connection fails its next query and leaves the pool. Unheard, the event would also end the process.
  pool.on('error', ignore)
  pool.on('connect', (client) => client.on('error', ignore))
  return pool
}
