import { writeFile } from 'node:fs/promises'
import { InletError } from '../../model/errors'

const MOST_BYTES = 256 * 1024 * 1024

/** A response's body, received in full. */
export class Body {
  constructor(readonly bytes: Buffer) {}

  get size(): number {
    return this.bytes.length
  }

  async *chunks(): AsyncIterable<Buffer> {
    yield this.bytes
  }

  /** Writes the body to a file that must not exist yet. */
  async saveTo(path: string): Promise<void> {
    await writeFile(path, this.chunks(), { flag: 'wx' })
  }

  /** Says that no one will read this body. */
  discard(): void {}

  static async receive(chunks: AsyncIterable<Buffer>): Promise<Body> {
    const parts: Buffer[] = []
    let size = 0
    for await (const chunk of chunks) {
      parts.push(chunk)
      size += chunk.length
      if (size > MOST_BYTES) {
        throw new InletError({
          code: 'limit',
          message: 'The response is larger than 256 MB.',
          fix: 'Ask for smaller pages.',
        })
      }
    }
    return new Body(Buffer.concat(parts, size))
  }
}
