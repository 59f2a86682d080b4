import { pipeline, type Readable, type Transform } from 'node:stream'
import zlib from 'node:zlib'
import { Agent, type Dispatcher } from 'undici'
import { InletError } from '../../model/errors'
import { formatDuration } from '../../model/syntax/duration'
import { targetOf } from './address'
import { Body } from './body'
import { type HttpRequest, type HttpResponse, headerOf, mergeHeaders } from './message'
import { explainFault, NetworkFault } from './network-fault'

const DEFAULT_HEADERS = { 'user-agent': 'Inlet', accept: 'application/json, */*;q=0.8', 'accept-encoding': 'gzip, br' }
// The time-out starts afresh with this much progress: a long download goes on, and a dripping one does not.
const PROGRESS_BYTES = 1024
const LONGEST_TIMER = 2 ** 31 - 1

const DECODERS: Record<string, () => Transform> = {
  gzip: zlib.createUnzip,
  'x-gzip': zlib.createUnzip,
  deflate: zlib.createUnzip,
  br: zlib.createBrotliDecompress,
}

export interface Sending {
  signal: AbortSignal
  timeout: number
  onBytes(count: number): void
}

export function createDispatcher(options?: Agent.Options): Dispatcher {
  return new Agent({ headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: 256 * 1024, autoSelectFamily: true, ...options })
}

/** One request and its whole response, decompressed. Nothing is retried or followed here. */
export async function transmit(dispatcher: Dispatcher, request: HttpRequest, sending: Sending): Promise<HttpResponse> {
  const { signal, timeout } = sending
  signal.throwIfAborted()
  const { host } = new URL(request.address.origin)
  const stop = new AbortController()
  const cancel = () => stop.abort()
  signal.addEventListener('abort', cancel)
  const timer = setTimeout(cancel, Math.min(timeout, LONGEST_TIMER))
  // undici holds an abort back until it has connected.
  const stopped = new Promise<never>((_, reject) => stop.signal.addEventListener('abort', reject))
  let reached = false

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

  async function exchange(): Promise<HttpResponse> {
    const {
      statusCode: status,
      headers,
      body,
    } = await dispatcher
      .compose(
        onStart(() => {
          reached = true
        }),
      )
      .request({
        origin: request.address.origin,
        path: targetOf(request.address),
        method: request.method,
        headers: mergeHeaders(DEFAULT_HEADERS, request.headers),
        body: request.body,
        signal: stop.signal,
        // Whether a request may be sent again is decided by the retry rules, not by the pool.
        idempotent: false,
      })
    timer.refresh()
    const encodings = (headerOf(headers, 'content-encoding') ?? '').toLowerCase().split(/\s*,\s*/)
    return { request, status, headers, body: await Body.receive(watch(decompress(body, encodings))) }
  }

  try {
    return await Promise.race([exchange(), stopped])
  } catch (error) {
    signal.throwIfAborted()
    if (error instanceof InletError) throw error
    if (!stop.signal.aborted) throw explainFault(error, host, reached)
    const message = `${reached ? 'The request' : 'Connecting'} to ${host} timed out after ${formatDuration(timeout)}.`
    throw new NetworkFault(
      message,
      reached ? 'If the API is slow, raise "timeout".' : 'Check "url", and any firewall on the way.',
      true,
      reached,
    )
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', cancel)
  }
}

function decompress(body: Readable, encodings: string[]): Readable {
  return encodings.reduceRight((stream, name) => {
    const decoder = Object.hasOwn(DECODERS, name) ? DECODERS[name] : undefined
    // The reader of the last stream meets any error.
    return decoder ? pipeline(stream, decoder(), () => {}) : stream
  }, body)
}

/** Tells when a request has a connection and is about to be written. */
function onStart(notify: () => void): Dispatcher.DispatcherComposeInterceptor {
  return (dispatch) => (options, handler) => {
    const start = handler.onRequestStart?.bind(handler)
    handler.onRequestStart = (controller, context) => {
      notify()
      start?.(controller, context)
    }
    return dispatch(options, handler)
  }
}
