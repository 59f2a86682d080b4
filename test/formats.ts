import { crc32, deflateRawSync } from 'node:zlib'
import { onTestFinished } from 'vitest'
import { limits } from '../lib/engine/decode/limits'
import { answer, serve } from './api'
import { runInMemory, sourceOf } from './engine'

export const typed = (type: string, body: string | Uint8Array) => answer(200, body, { 'content-type': type })

/** The rows that one call loads from an API. */
export async function rowsFrom(handler: Parameters<typeof serve>[0], call: object = {}) {
  const api = await serve(handler)
  const { tables } = await runInMemory(sourceOf(api.url, { path: '/items', retries: 0, table: 'items', ...call }))
  return tables.items ?? []
}

export const rowsOf = (type: string, body: string | Uint8Array, call?: object) =>
  rowsFrom(() => typed(type, body), call)

const USUAL = { ...limits }

/** For the length of one test. With no argument, back to the usual ones. */
export function setLimits(changed: Partial<typeof limits> = {}): void {
  Object.assign(limits, USUAL, changed)
  onTestFinished(() => void Object.assign(limits, USUAL))
}

export function zipOf(files: Record<string, string>): Buffer {
  const words = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer)
  const [entries, directory]: [Buffer[], Buffer[]] = [[], []]
  for (const [path, text] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(text)]
    const packed = deflateRawSync(bytes)
    const facts = Buffer.concat([
      Buffer.from([20, 0, 0, 8, 8, 0]),
      words(0, crc32(bytes), packed.length, bytes.length, name.length),
    ])
    const offset = Buffer.concat(entries).length
    directory.push(words(0x02014b50), Buffer.from([20, 0]), facts, Buffer.alloc(10), words(offset), name)
    entries.push(words(0x04034b50), facts, name, packed)
  }
  const [data, listing] = [Buffer.concat(entries), Buffer.concat(directory)]
  const end = words(0x06054b50, 0, Object.keys(files).length * 0x10001, listing.length, data.length)
  return Buffer.concat([data, listing, end, Buffer.alloc(2)])
}
