import type { Socket } from 'node:net'
import { type Fatal, FrameReader } from './wire'

const READ_AHEAD_BYTES = 1024 * 1024

/** A client's socket as frames. It reads ahead, so that a client leaving is noticed while its query runs. */
export class Peer {
  /** When the client last sent or took bytes. */
  activeAt = performance.now()
  gone = false
  private readonly reader = new FrameReader()
  private wake?: () => void

  constructor(readonly socket: Socket) {
    const leave = () => {
      this.gone = true
      this.wake?.()
    }
    socket.on('end', leave).on('close', leave).on('error', leave)
    socket.on('data', (chunk) => {
      this.activeAt = performance.now()
      this.reader.push(chunk)
      if (this.wake) this.wake()
      else if (this.reader.size > READ_AHEAD_BYTES) socket.pause()
    })
  }

  /** The next frame, or nothing once the client has gone. */
  async read(maxBytes: number, typed = true): Promise<Buffer | undefined> {
    while (!this.gone) {
      const message = this.reader.next(maxBytes, typed)
      if (message) return message
      this.socket.resume()
      await new Promise<void>((resolve) => {
        this.wake = resolve
      })
      this.wake = undefined
    }
    return undefined
  }

  write(bytes: Uint8Array, taken?: () => void): void {
    if (this.gone) return void taken?.()
    this.socket.write(bytes, () => {
      if (taken) this.activeAt = performance.now()
      taken?.()
    })
  }

  close(reason?: Fatal): void {
    if (reason) this.write(reason.toFrame())
    this.gone = true
    this.wake?.()
    // Unread input would turn the close into a reset, which can cost the client the reason.
    this.socket.removeAllListeners('data').resume().end()
    setTimeout(() => this.socket.destroy(), 1000).unref()
  }
}
