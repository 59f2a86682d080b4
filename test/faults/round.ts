// Loads a table, changes the API's data, and then runs the command line under faults until the change is in.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { stringify } from 'yaml'
import { parseSource } from '../../lib/model/parse'
import { packagePath } from '../../lib/system/package-root'
import { runSync } from '../../lib/warehouse/run-sync'
import { GLITCHES, type Glitch, startFlakyApi } from './flaky-api'
import type { Rig } from './rig'
import { type Random, randomOf, type Scenario, scenarioOf } from './scenario'

const MOST_ATTEMPTS = 10
export type Fault = 'process' | 'database' | 'outage'
type Moment = 'while fetching' | 'after a checkpoint' | 'near publishing'

interface Round {
  rig: Rig
  name: string
  file: string
  api: Awaited<ReturnType<typeof startFlakyApi>>
  scenario: Scenario
  random: Random
}

/** Throws if a row was lost or doubled, or a reader saw anything but the old tables or the new ones. */
export async function playRound(rig: Rig, seed: number, first?: [Fault, Moment]): Promise<void> {
  const random = randomOf(seed)
  const scenario = scenarioOf(random)
  const { before, after } = scenario
  const api = await startFlakyApi(scenario)
  const name = `round${seed}`
  const round = { rig, name, file: join(rig.folder, `${name}.yaml`), api, scenario, random }
  const sourceOf = (call: object) => stringify({ name, url: api.url, retries: 1, syncs: { main: { calls: [call] } } })
  const runCleanly = (call: object) =>
    rig.inPeace(() => runSync(rig.pool, parseSource(sourceOf(call), name), 'main', { secrets: {} }))
  const look = async () => {
    const lines = (await rig.query(scenario.sqlFor(name))).map(({ line }) => line).sort()
    rig.count('reads')
    if (lines.join() === before.truth.join()) return 'old'
    assert.deepEqual(lines, after.truth)
    return 'new'
  }
  try {
    await runCleanly(before.call)
    assert.equal(await look(), 'old')
    api.data = after.data
    writeFileSync(round.file, sourceOf(after.call))
    const faults = Array.from({ length: random.pick(1, 1, 2) }, (): [Fault, Moment] => [
      random.pick('process', 'process', 'process', 'process', 'outage', 'database'),
      random.pick('while fetching', 'after a checkpoint', 'near publishing'),
    ])
    if (first) faults[0] = first
    for (let number = 0; ; number++) {
      assert.ok(number < MOST_ATTEMPTS, 'no run succeeded')
      await rig.recovered()
      const running = attempt(round, faults[number])
      while ((await Promise.race([running, sleep(500, 'running')])) === 'running') await look()
      const [said, seen] = [await running, await look()]
      if (said !== 'unknown') assert.equal(seen, said === 'succeeded' ? 'new' : 'old', `the run ${said}`)
      if (seen === 'new') break
    }
    // If the position was not saved with the rows, this would lose or double some.
    api.onRequest = undefined
    if (scenario.isRepeatable) await runCleanly(after.call)
    assert.equal(await look(), 'new')
    const own = `_inlet.syncs WHERE source = '${name}' AND starts_with(relname, 'stage_' || id || '_')`
    assert.deepEqual(await rig.query(`SELECT relname FROM pg_class, ${own}`), [])
    await rig.query(`DROP SCHEMA IF EXISTS ${name} CASCADE`)
    rig.count('rounds')
  } catch (cause) {
    throw new Error(`Round ${seed} failed: ${scenario.about}`, { cause })
  } finally {
    api.close()
  }
}

/** One run of the command line, and what it said of itself. */
function attempt({ rig, name, file, api, scenario, random }: Round, [fault, moment]: [Fault?, Moment?] = []) {
  const strikesAt = 2 + random.below(scenario.requests)
  const delay = random.below(120)
  const glitchAt = 1 + random.below(scenario.requests)
  const glitch = random.pick(...(Object.keys(GLITCHES) as Glitch[]))
  let [requests, hasStruck, hasEnded] = [0, false, false]

  function strike() {
    if (hasStruck || hasEnded) return
    hasStruck = true
    const struck = fault === 'database' && !rig.crashDatabase() ? 'process' : fault
    if (struck === 'process') child.kill('SIGKILL')
    rig.count(struck === 'outage' ? 'API outages' : `${struck} killed ${moment}`)
  }
  async function awaitCheckpoint() {
    const sql = `SELECT FROM _inlet.syncs WHERE source = '${name}' AND checkpoint IS NOT NULL`
    for (let tries = 0; tries < 12 && !hasEnded && (await rig.query(sql)).length === 0; tries++) await sleep(200)
  }
  api.onRequest = async (isLast) => {
    const number = ++requests
    if (moment === 'after a checkpoint' && fault !== 'outage' && number >= strikesAt && !hasStruck)
      await awaitCheckpoint()
    if (moment === 'near publishing' && isLast) setTimeout(strike, delay)
    else if (fault && moment !== 'near publishing' && number >= strikesAt + (delay % 3)) strike()
    if (fault === 'outage' && hasStruck) return '5xx'
    if (number !== glitchAt) return undefined
    rig.count(glitch)
    return glitch
  }

  rig.count('runs')
  const command = [packagePath('bin', 'inlet.js'), 'run', file, '--json']
  const running = promisify(execFile)(process.execPath, command, { env: { ...process.env, ...rig.env } })
  const { child } = running
  return running
    .catch((error: { stdout: string }) => error)
    .then(({ stdout: output }) => {
      hasEnded = true
      if (child.signalCode) return 'unknown'
      const { syncs, problems } = JSON.parse(output)
      const { ok, resumedRows, problem = problems?.[0] } = syncs?.[0] ?? {}
      if (resumedRows !== undefined) rig.count('runs that resumed and succeeded')
      if (ok) return 'succeeded'
      assert.match(problem.code, /^(database|status|network|unreadable)$/, output)
      return problem.message.includes('may or may not') ? 'unknown' : 'failed'
    })
}
