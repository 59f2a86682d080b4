import { randomUUID } from 'node:crypto'
import { appendFile, close, openSync, read, readSync, unlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { InletError, messageOf } from '../../model/errors'

const release = (file: number) => close(file, () => {})
// For a response that is dropped unread, such as one fetched past the last page.
const forgotten = new FinalizationRegistry(release)

/** A private temporary file. It loses its name at once, so the system frees it even if the process is killed. */
export class Spool {
  length = 0
  private readonly file: number
  private isClosed = false
  private loads = 0

  constructor() {
    const path = join(tmpdir(), `inlet-${randomUUID()}`)
    try {
      this.file = openSync(path, 'wx+', 0o600)
      unlinkSync(path)
    } catch (error) {
      throw cannotWrite(error)
    }
    forgotten.register(this, this.file, this)
  }

  async append(parts: Buffer[]): Promise<void> {
    const bytes = Buffer.concat(parts)
    await promisify(appendFile)(this.file, bytes).catch((error) => Promise.reject(cannotWrite(error)))
    this.length += bytes.length
  }

  subarray(from: number, to: number): Buffer {
    const bytes = this.roomFor(to - from)
    return bytes.subarray(0, readSync(this.file, bytes, 0, bytes.length, from))
  }

  async load(from: number, to: number): Promise<Buffer> {
    const bytes = this.roomFor(to - from)
    this.loads++
    try {
      return bytes.subarray(0, (await promisify(read)(this.file, bytes, 0, bytes.length, from)).bytesRead)
    } finally {
      if (--this.loads === 0 && this.isClosed) release(this.file)
    }
  }

  /** Closes it later, without keeping it from being collected sooner. */
  get closer(): () => void {
    const spool = new WeakRef(this)
    return () => spool.deref()?.close()
  }

  /** Waits for reads under way, since the descriptor's number may be given to another file. */
  close(): void {
    if (this.isClosed) return
    this.isClosed = true
    forgotten.unregister(this)
    if (this.loads === 0) release(this.file)
  }

  private roomFor(size: number): Buffer {
    if (this.isClosed) throw new Error('A body was read after it was discarded')
    return Buffer.allocUnsafe(size)
  }
}

function cannotWrite(error: unknown): InletError {
  const message = `A large response could not be written to ${tmpdir()}: ${messageOf(error)}.`
  return new InletError({ code: 'limit', message, fix: 'Free space there, or set TMPDIR to another folder.' })
}
