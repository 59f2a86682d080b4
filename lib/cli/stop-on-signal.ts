import { setTimeout as sleep } from 'node:timers/promises'

const SHUTDOWN_MS = 10_000
// `npm start` passes on the Ctrl-C that the terminal has already sent here.
const ECHO_MS = 1000

/** A second signal ends the process at once. Gives a function that acts as a signal does. */
export function stopOnSignal(shutDown: () => Promise<void>): () => void {
  let askedAt: number | undefined
  const stop = async () => {
    if (askedAt !== undefined) {
      if (performance.now() - askedAt > ECHO_MS) process.exit(130)
      return
    }
    askedAt = performance.now()
    await Promise.race([shutDown(), sleep(SHUTDOWN_MS)]).catch(console.error)
    process.exit(0)
  }
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop)
  return stop
}
