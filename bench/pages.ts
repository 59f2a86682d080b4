// Times every page of an installation with 1,000 syncs and 100,000 runs, in a database that is then thrown away.
// It is embedded, unless TEST_DATABASE_URL names a server: scripts/with-postgres npm run bench:pages
import { readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { closeStore } from '../lib/store/client'
import type { TableView } from '../lib/warehouse/table-view'
import { inNewInstallation, server, startApp } from './installation'
import { RUNS_EACH, SOURCES, SYNCS_EACH, seed } from './pages-seed'

const GOAL_MS = 200
const [WARM_UPS, SAMPLES] = [2, 7]
const { values } = parseArgs({ options: { rows: { type: 'string', default: server ? '5000000' : '500000' } } })
const tableRows = Number(values.rows)

/** `scans` are the pages that must read a whole table, and to which the goal does not apply. */
function pagesOf({ source, staged, run, backfill }: Awaited<ReturnType<typeof seed>>) {
  const at = `/sources/${source}`
  const data = (view: TableView, page = 1) =>
    `${at}/data?${new URLSearchParams({ view: JSON.stringify(view), page: String(page) })}`
  const pages = {
    Home: '/',
    'Home, searched': '/?q=table_7',
    Sources: '/sources',
    'New source': '/sources/new',
    Builder: `${at}?sync=table_0`,
    Sync: `${at}/runs?sync=table_0`,
    'Run, longest log': `/runs/${run}`,
    'Backfill of a year': `/backfills/${backfill}`,
    Environments: `/sources/${staged}/environments`,
    Files: `${at}/files`,
    'SQL console': `${at}/sql`,
    Users: '/settings/users',
    Tokens: '/settings/tokens',
    'Audit log': '/settings/audit',
    'Data, first page': data({}),
    'Data, last page': data({ after: [String(tableRows - 200)] }, Math.floor(tableRows / 200)),
    'Data, key descending': data({ sort: { column: 'id', descending: true } }),
    'Data, common value': data({ filters: [{ column: 'total', operator: 'above', value: '400' }] }),
  }
  const scans = {
    'Data, sort with no index': data({ sort: { column: 'total', descending: true } }),
    'Data, absent value': data({ filters: [{ column: 'customer', operator: 'is', value: 'Nobody' }] }),
  }
  return { pages, scans }
}

/** Linux alone tells this. It leaves out the database's work, and other programs disturb it far less than the clock. */
function cpuMillisecondsOf(pid?: number): number {
  if (process.platform !== 'linux') return Number.NaN
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ').slice(11) ?? []
  return (Number(user) + Number(system)) * 10
}

async function timeOf(url: string, cookie: string): Promise<{ median: number; slowest: number; bytes: number }> {
  const times: number[] = []
  let bytes = 0
  for (let turn = 0; turn < WARM_UPS + SAMPLES; turn++) {
    const started = performance.now()
    const response = await fetch(url, { headers: { cookie }, redirect: 'manual' })
    const html = await response.text()
    // A page that fails after its first bytes still has the status 200.
    if (!response.ok || /data-dgst|role="alert"/.test(html)) throw new Error(`${url} failed (${response.status}).`)
    if (turn >= WARM_UPS) times.push(performance.now() - started)
    bytes = html.length
  }
  times.sort((a, b) => a - b)
  return { median: times[(SAMPLES - 1) / 2] ?? 0, slowest: times.at(-1) ?? 0, bytes }
}

async function measure(
  { url, cookie, pid }: Awaited<ReturnType<typeof startApp>>,
  ids: Awaited<ReturnType<typeof seed>>,
): Promise<void> {
  const { pages, scans } = pagesOf(ids)
  console.log(`\n${'Page'.padEnd(26)}   median  slowest  app CPU     size`)
  for (const [name, path] of Object.entries({ ...pages, ...scans })) {
    const before = cpuMillisecondsOf(pid)
    const { median, slowest, bytes } = await timeOf(url + path, cookie)
    const cpu = (cpuMillisecondsOf(pid) - before) / (WARM_UPS + SAMPLES)
    const misses = name in pages && median >= GOAL_MS
    const figures = [
      ...[median, slowest, cpu].map((time) => `${time.toFixed(0)} ms`),
      `${(bytes / 1000).toFixed(0)} kB`,
    ]
    const note = misses ? `  over ${GOAL_MS} ms` : name in scans ? '  reads every row' : ''
    console.log(name.padEnd(26) + figures.map((figure) => figure.padStart(9)).join('') + note)
    if (misses) process.exitCode = 1
  }
}

await inNewInstallation(async () => {
  const syncs = SOURCES * SYNCS_EACH
  console.log(
    `Seeding ${syncs} syncs, ${syncs * RUNS_EACH} runs and a table of ${tableRows} rows (${server ? 'server' : 'embedded'})…`,
  )
  const ids = await seed(tableRows).finally(closeStore)
  const app = await startApp()
  await measure(app, ids).finally(app.stop)
})
