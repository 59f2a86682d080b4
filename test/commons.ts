import type { Commons } from '../lib/engine/commons'

/** For tests that need no database. Those of sharing and locking use the real one. */
export function memoryCommons(): Commons {
  const tokens = new Map<string, string>()
  return {
    withToken: (id, work) => work(tokens.get(id), async (text) => void tokens.set(id, text)),
    query: () => Promise.reject(new Error('A query needs the database.')),
    takeSlot: () => Promise.reject(new Error('A rate limit needs the database.')),
  }
}
