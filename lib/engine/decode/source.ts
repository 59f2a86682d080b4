import type { Body } from '../http/body'
import { unclear } from './reader'
import { decodeText } from './text'

/** A body or an unpacked file, as text. */
export class Source {
  readonly charset: string

  /** A byte order mark outranks what is declared, which outranks an XML declaration or an HTML meta tag. */
  constructor(
    readonly body: Body,
    declared?: string,
  ) {
    const start = body.head.toString('latin1', 0, 1024)
    const inside = /^\s*(?:<\?xml[^>]*encoding|<.*<meta[^>]*charset)\s*=\s*["']?(?!utf-?16)([\w.:-]+)/is.exec(start)
    this.charset = MARKS.find(([mark]) => start.startsWith(mark))?.[1] ?? declared ?? inside?.[1] ?? 'utf-8'
  }

  get text(): string {
    return this.decode(this.body.bytes)
  }

  decode(bytes: Buffer): string {
    return this.strictly(() => decodeText(bytes, this.charset))
  }

  async *texts(): AsyncIterable<string> {
    const decoder = this.strictly(() => new TextDecoder(this.charset, { fatal: true }))
    for await (const chunk of this.body.chunks()) yield this.strictly(() => decoder.decode(chunk, { stream: true }))
    yield this.strictly(() => decoder.decode())
  }

  /** For showing and for guessing, so it never fails. */
  glimpse(bytes = this.body.head): string {
    try {
      return new TextDecoder(this.charset).decode(bytes, { stream: true })
    } catch {
      return bytes.toString()
    }
  }

  private strictly<T>(decode: () => T): T {
    try {
      return decode()
    } catch (error) {
      const cause = error instanceof RangeError ? 'is in the unknown charset' : 'is not text in the charset'
      throw unclear(
        `The response ${cause} ${this.charset}.`,
        'Set "charset" on the call, for example to windows-1252. If it is not text, keep it with "file".',
      )
    }
  }
}

const MARKS = [
  ['\xef\xbb\xbf', 'utf-8'],
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
] as const
