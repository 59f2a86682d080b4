import { setImmediate as nextTurn } from 'node:timers/promises'

let last: Promise<unknown> = Promise.resolve()

/**
 * Resolves when the requests that could be sent have left, and for one caller in each turn of the event loop. Reading a
 * response takes time, which is then spent while the API works and not before it can begin.
 */
export function lull(): Promise<unknown> {
  // undici waits one turn itself before it uses a socket again.
  last = Promise.all([last, nextTurn()]).then(() => nextTurn())
  return last
}
