import { fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { packagePath } from '../system/package-root'

const FIRST_WAIT_MS = 500
const LONGEST_WAIT_MS = 15_000

/** Keeps a worker running in a process of its own, so that no run slows the pages. Gives a function that stops it. */
export function superviseWorker(): () => Promise<void> {
  const stopping = new AbortController()
  const { signal } = stopping
  async function supervise(): Promise<void> {
    for (let wait = FIRST_WAIT_MS; !signal.aborted; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      const began = performance.now()
      const child = fork(packagePath('bin', 'inlet.js'), ['worker'], { execArgv: [] })
      const stop = () => child.kill()
      signal.addEventListener('abort', stop)
      const [status, killedBy] = await once(child, 'exit').catch((error) => [error.message])
      signal.removeEventListener('abort', stop)
      if (performance.now() - began > LONGEST_WAIT_MS) wait = FIRST_WAIT_MS
      if (await sleep(wait, true, { signal }).catch(() => false))
        console.error(`The worker ended (${killedBy ?? status}), and is being started again.`)
    }
  }
  const supervising = supervise()
  return () => {
    stopping.abort()
    return supervising
  }
}
