import type { Dispatcher } from 'undici'
import { InletError } from '../../model/errors'
import { formatDuration } from '../../model/syntax/duration'
import { Body } from './body'
import { decompress } from './decompress'
import { InFlight } from './in-flight'
import { type HttpRequest, type HttpResponse, headerOf, mergeHeaders, type RequestHeaders } from './message'
import { explainFault, NetworkFault } from './network-fault'

const DEFAULT_HEADERS = { 'user-agent': 'Inlet', accept: 'application/json, */*;q=0.8', 'accept-encoding': 'gzip, br' }
// The time-out starts afresh with this much progress: a long download goes on, and a dripping one does not.
const PROGRESS_BYTES = 1024
const LONGEST_TIMER = 2 ** 31 - 1

export interface Sending {
  signal: AbortSignal
  timeout: number
  onBytes(count: number): void
}

/** What goes on the wire, which a proxy changes. */
interface Wire {
  path: string
  headers: RequestHeaders
  via?: string
}

/** One request and its whole response, decompressed. Nothing is retried or followed here. */
export async function transmit(
  dispatcher: Dispatcher,
  request: HttpRequest,
  sending: Sending & Wire,
): Promise<HttpResponse> {
  const { signal, timeout } = sending
  signal.throwIfAborted()
  const host = new URL(request.address.origin).host + (sending.via ? ` through ${sending.via}` : '')
  const flight = new InFlight()
  const stop = () => flight.stop()
  signal.addEventListener('abort', stop)
  const timer = setTimeout(stop, Math.min(timeout, LONGEST_TIMER))

  async function* watch(chunks: AsyncIterable<Buffer>) {
    let sinceProgress = 0
    for await (const chunk of chunks) {
      sending.onBytes(chunk.length)
      sinceProgress += chunk.length
      if (sinceProgress >= PROGRESS_BYTES) {
        sinceProgress = 0
        timer.refresh()
      }
      yield chunk
    }
  }

  try {
    const options = {
      origin: request.address.origin,
      path: sending.path,
      method: request.method,
      headers: mergeHeaders(DEFAULT_HEADERS, sending.headers),
      body: request.bytes ?? request.body,
      // Whether a request may be sent again is decided by the retry rules, not by the pool.
      idempotent: false,
    }
    const { status, headers } = await flight.start(dispatcher, options)
    timer.refresh()
    const chunks = decompress(flight.body, headerOf(headers, 'content-encoding'))
    return { request, status, headers, body: await Body.receive(watch(chunks)) }
  } catch (error) {
    signal.throwIfAborted()
    if (error instanceof InletError) throw error
    const { reached, wasStopped } = flight
    if (!wasStopped) throw explainFault(error, { name: host, setting: '"url"' }, reached)
    const message = `${reached ? 'The request' : 'Connecting'} to ${host} timed out after ${formatDuration(timeout)}.`
    throw new NetworkFault(
      message,
      reached ? 'If the API is slow, raise "timeout".' : 'Check "url", and any firewall on the way.',
      { passing: true, reached },
    )
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', stop)
    flight.body.destroy()
  }
}
