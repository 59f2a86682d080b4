import { once } from 'node:events'
import pg from 'pg'
import { urlOf } from '../embedded/access'
import { type Attachment, attach } from '../embedded/attach'
import { requestLease } from '../embedded/lease'
import { createPool, type Database } from './pool'

/** Opens the embedded database in `folder`, and starts its process again whenever it dies. */
export async function openEmbedded(folder: string): Promise<Database> {
  let attachment: Promise<Attachment> | undefined
  let closed = false
  let url = ''

  function attached(): Promise<Attachment> {
    if (closed) return Promise.reject(new Error('The database is closed.'))
    attachment ??= attach(folder).then(supervise, (error) => {
      attachment = undefined
      throw error
    })
    return attachment
  }

  function supervise(current: Attachment): Attachment {
    url = urlOf(current.access)
    current.lease.unref().once('close', () => {
      attachment = undefined
      // If this fails, the next connection tries again and reports why.
      attached().catch(() => {})
    })
    return current
  }

  /** The database may have died so recently that the lease has not yet noticed. */
  async function confirmed(): Promise<Attachment> {
    const { access, lease } = await attached()
    const answer = await requestLease(access.port, access.password)
    if (typeof answer !== 'string') answer.destroy()
    if (answer === 'absent' && !lease.destroyed) await once(lease.destroy(), 'close')
    return attached()
  }

  /** Waits out a restart instead of being refused, and follows the database if its port had to change. */
  class PatientClient extends pg.Client {
    override connect(): Promise<pg.Client>
    override connect(callback: (error: Error) => void): void
    override connect(callback?: (error: Error) => void): Promise<pg.Client> | undefined {
      const connected = confirmed().then(({ access }) => {
        Object.assign(this, { port: access.port, password: access.password })
        return super.connect()
      })
      if (!callback) return connected
      connected.then(() => (callback as () => void)(), callback)
      return undefined
    }
  }

  await attached()
  const pool = createPool({ connectionString: url, ssl: false, Client: PatientClient })
  return {
    pool,
    embedded: true,
    get url() {
      return url
    },
    async close() {
      await pool.end()
      closed = true
      const lease = (await attachment?.catch(() => undefined))?.lease
      if (lease && !lease.closed) await new Promise((resolve) => lease.ref().end().once('close', resolve))
    },
  }
}
