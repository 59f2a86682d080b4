import { Readable } from 'node:stream'
import type { Dispatcher } from 'undici'
import type { ResponseHeaders } from './message'

type Controller = Dispatcher.DispatchController
type Head = { status: number; headers: ResponseHeaders }

const BUFFERED_CHUNKS = 8

/** One request, as undici reports it. */
export class InFlight implements Dispatcher.DispatchHandler {
  /** Whether it had a connection, so that the server may have acted on it. */
  reached = false
  wasStopped = false
  /** Destroying it ends the request, if that has not ended. */
  readonly body = new Readable({
    // A stream of bytes would copy its waiting chunks into one.
    objectMode: true,
    highWaterMark: BUFFERED_CHUNKS,
    read: () => this.controller?.resume(),
    destroy: (error, done) => {
      this.controller?.abort(error ?? new Error('The response is not wanted.'))
      done(error)
    },
  })
  private controller?: Controller
  /** How many bytes of the body are still to come, if that is known. */
  private left = Number.NaN
  private onHead?: (head: Head) => void

  start(dispatcher: Dispatcher, options: Dispatcher.DispatchOptions): Promise<Head> {
    return new Promise((resolve, reject) => {
      this.onHead = resolve
      this.body.on('error', reject)
      dispatcher.dispatch(options, this)
    })
  }

  /** It fails at once, though undici can abort it only once it has connected. */
  stop(): void {
    this.wasStopped = true
    this.body.destroy(new Error('The request was stopped.'))
  }

  onRequestStart(controller: Controller): void {
    this.controller = controller
    if (this.body.errored) controller.abort(this.body.errored)
    else this.reached = true
  }

  onResponseStart(_: Controller, status: number, headers: ResponseHeaders): void {
    if (status < 200) return
    this.left = status === 204 || status === 304 ? 0 : Number(headers['content-length'])
    this.onHead?.({ status, headers })
  }

  onResponseData(controller: Controller, chunk: Buffer): void {
    // undici resumes with an empty chunk. Counted, that would pause it again, without end.
    if (chunk.length === 0) return
    this.left -= chunk.length
    // Paused after the last byte, undici would take a connection that then closes for a broken one.
    if (!this.body.push(chunk) && this.left !== 0) controller.pause()
  }

  onResponseEnd(): void {
    this.controller = undefined
    this.body.push(null)
  }

  onResponseError(_: Controller, error: Error): void {
    this.controller = undefined
    // undici expects the Content-Length of a 304, which is that of the body that was not sent.
    if (this.left === 0) this.body.push(null)
    else this.body.destroy(error)
  }
}
