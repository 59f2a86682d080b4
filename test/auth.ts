import { execFile, spawnSync } from 'node:child_process'
import { promisify } from 'node:util'
import { Connections } from '../lib/engine/connections'
import { Context, type Inputs } from '../lib/engine/context'
import { resolve } from '../lib/engine/http/address'
import { Body } from '../lib/engine/http/body'
import type { HttpRequest } from '../lib/engine/http/message'
import { formatProblem, toProblem } from '../lib/model/errors'
import { answer, numbered, type Seen } from './api'
import { memoryCommons } from './commons'
import { runInMemory, sourceOf } from './engine'

export const ITEMS = { path: '/items', table: 'items' }
export const PAGED = { ...ITEMS, paginate: { type: 'page', param: 'page' } }
export const REFUSED = answer(401, { error: 'refused' })

/** One record on each of 20 pages. */
export const pageOf = ({ query }: Seen) => numbered(Number(query.page ?? 1), Math.min(Number(query.page ?? 1), 20))

/** Runs one call with this auth, and gives the ids that it loaded. */
export async function load(url: string, auth: object, call: object = ITEMS, inputs: Partial<Inputs> = {}) {
  const { tables } = await runInMemory(sourceOf(url, call, { auth }), inputs)
  return tables.items?.map(({ id }) => Number(id))
}

export const idsTo = (last: number) => numbered(1, last).map(({ id }) => id)

/** What the user would read. */
export function failureOf(work: Promise<unknown>): Promise<string> {
  return work.then(
    () => Promise.reject(new Error('It did not fail.')),
    (error) => formatProblem(toProblem(error)),
  )
}

/** An auth with no network, for published examples, whose hosts are not ours to call. */
export async function openAuth(auth: object) {
  const file = sourceOf('http://127.0.0.1', ITEMS, { auth })
  const context = new Context(file, { sync: 'main' }, { secrets: {}, commons: memoryCommons() })
  const connections = new Connections(context)
  const { parts } = await connections.get(undefined)
  async function sign(url: string, rest: Partial<HttpRequest> = {}, reply = (_: HttpRequest) => '') {
    let sent: HttpRequest | undefined
    await parts.auth?.send({ method: 'GET', address: resolve(url), headers: {}, ...rest }, async (request) => {
      sent = request
      return { request, status: 200, headers: {}, body: await Body.receive(chunksOf(reply(request))) }
    })
    return sent as HttpRequest
  }
  return { sign, config: file.source.auth, tools: await connections.toolsFor(undefined) }
}

async function* chunksOf(text: string) {
  yield Buffer.from(text)
}

export function curlHas(...option: string[]): boolean {
  return spawnSync('curl', [...option, '--version']).status === 0
}

/** The status that curl ends with. */
export async function curl(...args: string[]): Promise<number> {
  const { stdout } = await promisify(execFile)('curl', ['-q', '-s', '--noproxy', '*', '-w', '%{http_code}', ...args])
  return Number(stdout.slice(-3))
}
