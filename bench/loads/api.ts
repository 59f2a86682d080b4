// The API that the benchmark loads from, as a process of its own. Given a key and a certificate, it speaks TLS.
import { readFileSync } from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { recordsOf, type Shape, STAMPS } from './shapes'
import { SPELLINGS } from './spellings'

export interface Feed {
  shape?: Shape
  format?: keyof typeof SPELLINGS
  pages: number
  size: number
  /** Milliseconds before each answer. */
  wait?: number
  gzip?: boolean
}

const DISTINCT_PAGES = 20
const FIRST_ID = 10_000_000

function remembering<T>(): (key: string, make: () => T) => T {
  const known = new Map<string, T>()
  return (key, make) => known.get(key) ?? (known.set(key, make()).get(key) as T)
}
const blanks = remembering<{ bytes: Buffer; places: Record<string, number[]> }>()
const packed = remembering<Buffer>()

function blankPage({ shape = 'plain', format = 'json', size, pages }: Feed, seed: number) {
  const bytes = Buffer.from(SPELLINGS[format](recordsOf(shape, size, seed), { pages }))
  const text = bytes.toString('latin1')
  const placesOf = (stamp: unknown) => [...text.matchAll(new RegExp(`\\b${stamp}\\b`, 'g'))].map(({ index }) => index)
  return { bytes, places: Object.fromEntries(Object.entries(STAMPS).map(([name, stamp]) => [name, placesOf(stamp)])) }
}

function pageOf(feed: Feed, page: number, revision: number): Buffer {
  const seed = page % DISTINCT_PAGES
  const blank = blanks(JSON.stringify([feed, seed]), () => blankPage(feed, seed))
  const bytes = Buffer.from(blank.bytes)
  const scrambled = (id: number, by: number) => (Math.imul(id, by) >>> 0).toString(16).padStart(8, '0')
  const stamps = {
    id: String,
    revision: () => String(FIRST_ID + revision),
    key: (id: number) => `k${scrambled(id, 2_246_822_519).slice(1)}${scrambled(id, 2_654_435_761)}`,
  }
  for (const [name, stamp] of Object.entries(stamps))
    for (const [index, at] of blank.places[name]?.entries() ?? [])
      bytes.write(stamp(FIRST_ID + (page - 1) * feed.size + index), at, 'latin1')
  return bytes
}

async function answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
  const query = new URL(request.url ?? '', 'http://api').searchParams
  const feed: Feed = JSON.parse(query.get('feed') ?? '')
  const page = query.has('of') ? Number(query.get('of')) - FIRST_ID + 1 : Number(query.get('page') ?? 1)
  const revision = Number(query.get('revision'))
  if (feed.wait) await sleep(feed.wait)
  response.setHeader('content-type', `${feed.format === 'html' ? 'text' : 'application'}/${feed.format ?? 'json'}`)
  query.set('page', String(page + 1))
  if (page < feed.pages) response.setHeader('link', `<?${query}>; rel="next"`)
  if (!feed.gzip) return void response.end(pageOf(feed, page, revision))
  response.setHeader('content-encoding', 'gzip')
  response.end(packed(String(query), () => gzipSync(pageOf(feed, page, revision), { level: 1 })))
}

const [key, cert] = process.argv.slice(2).map((path) => readFileSync(path))
const api = key ? https.createServer({ key, cert }, answer) : http.createServer(answer)
api.listen(0, '127.0.0.1', () =>
  console.log(`running at ${key ? 'https' : 'http'}://127.0.0.1:${(api.address() as AddressInfo).port}`),
)
