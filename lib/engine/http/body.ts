import { writeFile } from 'node:fs/promises'
import { limits, tooLarge } from '../decode/limits'
import { Spool } from './spool'

const HEAD_BYTES = 64 * 1024

/** A response's body, received in full: in memory, or if it is large in a temporary file. */
export class Body {
  /** Its first bytes, which stay at hand after `discard`. */
  readonly head: Buffer
  private readonly derived: Body[] = []

  constructor(
    private readonly store: Buffer | Spool,
    private readonly start = 0,
    readonly size = store.length,
  ) {
    this.head = this.read(0, Math.min(size, HEAD_BYTES))
  }

  get isSpooled(): boolean {
    return this.store instanceof Spool
  }

  /** All of it in one piece. Where a body may be large, use `chunks` or `head`. */
  get bytes(): Buffer {
    if (this.size > limits.whole) {
      const fix =
        'A larger one is read in batches if "records" is a plain path, and no other path or expression reads the records as a whole.'
      throw tooLarge('The response has to be read in one piece, and', limits.whole, fix)
    }
    return this.read(0, this.size)
  }

  read(from: number, to: number): Buffer {
    return this.store.subarray(this.start + from, this.start + to)
  }

  async *chunks(from = 0, to = this.size): AsyncIterable<Buffer> {
    for (let at = from; at < to; at += limits.batch) yield await this.load(at, Math.min(at + limits.batch, to))
  }

  /** `read`, without holding up other work. */
  async load(from: number, to: number): Promise<Buffer> {
    return this.store instanceof Spool ? this.store.load(this.start + from, this.start + to) : this.read(from, to)
  }

  slice(from: number, to: number): Body {
    return new Body(this.store, this.start + from, to - from)
  }

  /** Writes the body to a file that must not exist yet. */
  async saveTo(path: string): Promise<void> {
    await writeFile(path, this.chunks(), { flag: 'wx' })
  }

  /** A body made from this one, as by unpacking, and discarded with it. */
  async derive(chunks: AsyncIterable<Buffer>): Promise<Body> {
    const body = await Body.receive(chunks)
    this.derived.push(body)
    return body
  }

  /** What `discard` would free, with no hold on the rest of the body. */
  get spools(): Spool[] {
    return [...(this.store instanceof Spool ? [this.store] : []), ...this.derived.flatMap((body) => body.spools)]
  }

  /** Says that no one will read this body. */
  discard(): void {
    for (const spool of this.spools) spool.close()
  }

  static async receive(chunks: AsyncIterable<Buffer>): Promise<Body> {
    const parts: Buffer[] = []
    let spool: Spool | undefined
    let size = 0
    try {
      for await (const chunk of chunks) {
        parts.push(chunk)
        size += chunk.length
        if (size > limits.response) throw tooLarge('The response', limits.response)
        if (size > limits.inMemory) spool ??= new Spool()
        if (spool && size - spool.length >= limits.batch) await spool.append(parts.splice(0))
      }
      await spool?.append(parts)
      return new Body(spool ?? Buffer.concat(parts, size))
    } catch (error) {
      spool?.close()
      throw error
    }
  }
}
