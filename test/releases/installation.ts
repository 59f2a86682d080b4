// A small installation with one of everything that users store, made from invented data.
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { audit } from '../../lib/access/audit'
import { createToken } from '../../lib/access/tokens'
import { addUser } from '../../lib/access/users'
import { enqueueRun } from '../../lib/jobs/runs'
import { addSource, saveVersion } from '../../lib/jobs/save-sources'
import { startWorker } from '../../lib/jobs/worker/worker'
import { getDatabase } from '../../lib/store/client'
import { writeDraft } from '../../lib/store/drafts'
import { countRuns } from '../../lib/store/runs'
import { prepareSandbox } from '../../lib/warehouse/sandbox/set-up'

export const KEY = 'the-key-of-the-stored-test-databases'
export const OWNER = { name: 'Owner', email: 'owner@example.com', password: 'the password of the owner' }
export const CLIENT_SECRET = 'the-client-secret'
/** Secrets, tokens and positions are bound to their address, so it is the same each time, and reached by a proxy. */
const ADDRESS = 'http://shop.invalid'

const SOURCE = `name: shop
url: ${ADDRESS}
auth:
  type: oauth2
  grant: client_credentials
  tokenUrl: ${ADDRESS}/token
  clientId: inlet
  clientSecret: "{{ secrets.client_secret }}"
syncs:
  orders:
    calls:
      - path: /orders
        query: { since: "{{ since }}" }
        incremental: { field: /updated_at, initial: "2024-01-01T00:00:00Z" }
        table: { name: orders, key: [id] }
  events:
    state: { last_id: 0 }
    calls:
      - path: /events
        query: { after: "{{ vars.last_id }}" }
        extract: { last_id: { path: /*/id, collect: max } }
        table: { name: events, key: [id], write: merge }
`

const order = (day: number) =>
  `{"id": 900719925474099${day}1, "total": ${day}.10, "note": "größe\\t${day}\\n\\\\.", "updated_at": "2024-01-0${day}T00:00:00Z"}`

/** Serves the shop as it was after some days, as this process's HTTP proxy. */
async function serveShop(days: number) {
  const requests: string[] = []
  const all = Array.from({ length: days }, (_, index) => index + 1)
  const server = createServer(({ url = '' }, response) => {
    const { pathname, searchParams: query } = new URL(url, ADDRESS)
    requests.push(`${pathname} ${[...query.values()]}`.trim())
    const answers: Record<string, () => string> = {
      // A century, so that a stored token is still good.
      '/token': () => JSON.stringify({ access_token: 'an-access-token', token_type: 'Bearer', expires_in: 3.2e9 }),
      '/orders': () => `[${all.filter((day) => `2024-01-0${day}T00:00:00Z` >= `${query.get('since')}`).map(order)}]`,
      '/events': () => JSON.stringify(all.slice(Number(query.get('after'))).map((id) => ({ id }))),
    }
    response.writeHead(200, { 'content-type': 'application/json' }).end(answers[pathname]?.())
  })
  // A tunnel leads to this same server, whatever it asks for.
  server.on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    server.emit('connection', socket)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  for (const name of Object.keys(process.env)) if (/^(https?|all|no)_proxy$/i.test(name)) delete process.env[name]
  process.env.HTTP_PROXY = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    requests,
    close() {
      delete process.env.HTTP_PROXY
      server.close().closeAllConnections()
    },
  }
}

/** Runs a worker until the queue is empty, and gives the requests that the shop saw. */
export async function workOffQueue(days: number): Promise<string[]> {
  const shop = await serveShop(days)
  const worker = await startWorker(1)
  while (Object.values(await countRuns()).some(Boolean)) await sleep(50)
  await worker.stop()
  shop.close()
  return shop.requests
}

/** Fills this process's database, and leaves a run of each sync in the queue. */
export async function fillInstallation(): Promise<void> {
  const owner = await addUser(OWNER, 'admin', { first: true })
  await createToken(owner, { name: 'reports', role: 'viewer' })
  await audit({ actor: owner, what: 'Create owner' })
  const { id: sourceId } = await addSource(SOURCE, { client_secret: CLIENT_SECRET })
  await saveVersion(sourceId, `# The second version\n${SOURCE}`, 1)
  await writeDraft(sourceId, { text: `# A draft\n${SOURCE}`, base: 2, stamp: { writer: 'a tab', turn: 1 } })
  const enqueueBoth = async () => {
    for (const sync of ['orders', 'events']) await enqueueRun({ sourceId, sync })
  }
  await enqueueBoth()
  await workOffQueue(3)
  await enqueueBoth()

  const { pool } = await getDatabase()
  await pool.query(`
    CREATE INDEX orders_by_total ON shop.orders (total);
    CREATE VIEW shop.revenue AS SELECT sum(total) AS total FROM shop.orders`)
  await prepareSandbox(pool)
}
