// What every worker does besides runs. Each chore is safe for several workers to do at once.
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '../../model/errors'
import { callForWaiting, rescueRuns } from '../../store/attempts'
import { pruneHistory, type Retention } from '../../store/prune'
import { forgetWorkers } from '../../store/workers'
import { deployUndeployed } from '../deploy'
import { fireSchedules } from '../schedules'

const WATCH_MS = 2000
const STALL_MS = 7000

interface Self {
  retention: Retention
  announce(): Promise<void>
  isDead(owner: string): boolean
}

/** Gives a function that stops them. */
export function startChores({ retention, announce, isDead }: Self): () => Promise<unknown> {
  const stopping = new AbortController()
  const { signal } = stopping
  async function every(milliseconds: number, what: string, chore: () => Promise<unknown>): Promise<void> {
    let complaint = ''
    while (!signal.aborted) {
      const latest = await chore().then(() => '', messageOf)
      if (latest && latest !== complaint) console.error(`The worker could not ${what}: ${latest}`)
      complaint = latest
      await sleep(milliseconds, undefined, { signal }).catch(() => {})
    }
  }

  let heardAt = performance.now()
  async function watch(): Promise<void> {
    await announce()
    const wasStalled = performance.now() - heardAt > STALL_MS
    heardAt = performance.now()
    // If the database kept this worker waiting, it kept the others too, and their silence means nothing.
    if (wasStalled) return
    await rescueRuns(isDead)
    await forgetWorkers()
  }

  const chores = Promise.all([
    every(WATCH_MS, 'look for dead workers', watch),
    every(1000, 'start scheduled runs', () => fireSchedules()),
    every(5000, 'look for waiting runs', callForWaiting),
    every(3_600_000, 'schedule saved sources', deployUndeployed),
    every(3_600_000, 'prune the history', () => pruneHistory(retention)),
  ])
  return () => {
    stopping.abort()
    return chores
  }
}
