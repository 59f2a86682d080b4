// Times whole runs beside their floors: npm run bench -- [--scale 10] [--rounds 3] [part of a name…]
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import type pg from 'pg'
import { openDatabase } from '../../lib/database/open'
import { inNewInstallation, PROGRAM, startServer } from '../installation'
import { floorOf } from './floor'
import { browser, commandLine, httpApi } from './interfaces'
import { type Api, magritteFilesOf, SOURCE, sourceOf } from './sources'
import { median, type Sample, timeNode } from './timing'
import { type Workload, workloadsAt } from './workloads'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', default: '1' }, rounds: { type: 'string', default: '3' } },
})

async function startApi(folder: string, isSecure: boolean) {
  const [key, cert] = [join(folder, 'api.key'), join(folder, 'api.crt')]
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=api -addext subjectAltName=IP:127.0.0.1'.split(' ')
  if (isSecure) execFileSync('openssl', [...request, '-keyout', key, '-out', cert], { stdio: 'ignore' })
  const program = fileURLToPath(new URL('api.ts', import.meta.url))
  const api = await startServer('--import', 'tsx', program, ...(isSecure ? [key, cert] : []))
  return { ...api, ca: isSecure ? readFileSync(cert, 'utf8') : undefined }
}

/** A quick run that loaded the wrong thing is no result. */
async function checkResult({ feed, child, rows, files, table }: Workload, pool: pg.Pool, folder: string) {
  const items = feed.pages * feed.size
  for (const [name, count] of Object.entries(rows ?? { items, ...(child && { details: items * child.size }) })) {
    const current = table?.write === 'history' ? 'WHERE _valid_to IS NULL' : ''
    assert.equal((await pool.query(`SELECT count(*)::int FROM ${SOURCE}.${name} ${current}`)).rows[0].count, count)
  }
  if (!files) return
  const raw = join(folder, 'raw')
  assert.equal(readdirSync(raw, { recursive: true, withFileTypes: true }).filter((each) => each.isFile()).length, files)
  rmSync(raw, { recursive: true })
}

async function sample(workload: Workload, api: Api, pool: pg.Pool, folder: string) {
  const { through, state, exports, before, against } = workload
  const runner = through === 'api' ? await httpApi() : through === 'browser' ? await browser() : commandLine(folder)
  const load = (revision: number, what = workload) =>
    runner.run(through === 'magritte' ? magritteFilesOf(what, api, revision) : [sourceOf(what, api, revision)])
  const samples: (Sample & { floor: number })[] = []
  try {
    // The API makes its pages on the first request, which must not be timed.
    if (workload.feed.gzip) await load(1)
    await load(0, { ...workload, feed: before ?? workload.feed })
    await checkResult(workload, pool, folder)
    for (let round = 1; round <= Number(values.rounds); round++) {
      if (state === 'empty') await pool.query(`DROP TABLE ${SOURCE}.items`)
      await pool.query('CHECKPOINT')
      const ours = exports
        ? await timeNode([PROGRAM, 'export', `${SOURCE}.items`, '--output', join(folder, `${round}.${exports}`)])
        : await load(state === 'unchanged' ? 0 : round % 2)
      await checkResult(workload, pool, folder)
      samples.push({ ...ours, floor: against === 'plain' ? Number.NaN : await floorOf(workload, api, pool, folder) })
    }
    return samples
  } finally {
    await runner.close?.()
  }
}

const measure = (workload: Workload) =>
  inNewInstallation(async (folder) => {
    if (workload.through === 'embedded') process.env.DATABASE_URL = ''
    const [api, database] = await Promise.all([startApi(folder, workload.through === 'tls'), openDatabase()])
    return sample(workload, api, database.pool, folder).finally(() => Promise.all([api.stop(), database.close()]))
  })

const all = workloadsAt(Number(values.scale))
const named = all.filter(({ name }) => positionals.length === 0 || positionals.some((part) => name.includes(part)))
const needsPlain = named.some(({ against }) => against === 'plain')
let plain = Number.NaN

console.log(`${'Workload'.padEnd(32)}     time   memory    ratio`)
for (const workload of all.filter((each) => named.includes(each) || (needsPlain && each.name === 'plain'))) {
  const { name, against, goal = Infinity } = workload
  const samples = await measure(workload)
  const seconds = median(samples.map((each) => each.seconds))
  if (name === 'plain') plain = seconds
  const ratio = against === 'plain' ? seconds / plain : median(samples.map((each) => each.seconds / each.floor))
  const peak = Math.max(...samples.map(({ megabytes = Number.NaN }) => megabytes))
  const figures = [`${seconds.toFixed(2)} s`, peak ? `${peak.toFixed(0)} MB` : '', `${ratio.toFixed(2)}x`]
  const miss = ratio > goal ? `, over the goal of ${goal}x` : ''
  console.log(`${name.padEnd(32)}${figures.map((figure) => figure.padStart(9)).join('')} ${against}${miss}`)
  if (miss) process.exitCode = 1
}
