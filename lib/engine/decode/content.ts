import { InletError } from '../../model/errors'
import type { Format } from '../../model/schema/format'
import { type HttpResponse, isSuccess, mediaTypeOf } from '../http/message'
import { detectFormat, formatOfStart } from './detect'
import { json } from './json'
import { limits } from './limits'
import type { Document, Reader, Reading, Streamed } from './reader'
import { READERS } from './registry'
import { Source } from './source'
import { charsetOf } from './text'
import type { Part } from './unpack'

/** One file of a response with its reader. Nothing is parsed until it is asked for. */
export class Content {
  readonly source: Source
  /** What it is, which may not be what the call expects. */
  format: Format = 'json'
  reader: Reader = json
  streamed?: Streamed
  /** Why it must not be loaded, whether or not it parses. */
  refusal?: InletError
  private parsed?: Document | InletError

  constructor(
    private readonly response: HttpResponse,
    readonly part: Part,
    private readonly reading: Reading,
  ) {
    this.source = new Source(part.body, reading.charset ?? charsetOf(response.headers))
  }

  /** Chooses the reader, and looks a large body over. */
  async open(): Promise<this> {
    const { response, source, reading } = this
    const start = source.glimpse(source.body.head.subarray(0, 16_384))
    const isPacked = this.part.body !== response.body
    const detected = detectFormat(isPacked ? '' : mediaTypeOf(response.headers), this.part.name, start)
    const labelled = isPacked && detected === 'json' ? detectFormat(mediaTypeOf(response.headers), '', start) : detected
    // An error is seldom in the format of the data.
    const asked = isSuccess(response.status) ? reading.format : undefined
    this.format = contradiction(asked, start, mediaTypeOf(response.headers)) ?? asked ?? labelled
    const isPage = this.format === 'html' && asked !== 'html'
    if (!isPage) this.reader = await READERS[this.format]()
    if (isPage || (asked && asked !== this.format)) this.refusal = unexpected(this.format, asked ?? 'json', start)
    else if (source.body.size > limits.inMemory && reading.batchesAt !== undefined && isSuccess(response.status)) {
      try {
        this.streamed = await this.reader.stream?.(source, reading, reading.batchesAt, () => this.whole())
      } catch (error) {
        this.parsed = asFault(error)
      }
    }
    return this
  }

  get document(): Document | InletError {
    return this.streamed?.document ?? this.parse()
  }

  private whole(): Document {
    const parsed = this.parse()
    if (parsed instanceof InletError) throw parsed
    return parsed
  }

  private parse(): Document | InletError {
    try {
      this.parsed ??= this.reader.parse(this.source, this.reading)
    } catch (error) {
      this.parsed = asFault(error)
    }
    return this.parsed
  }
}

export function asFault(error: unknown): InletError {
  if (error instanceof InletError) return error
  throw error
}

/** What a body is instead, if the reader that was asked for might take it for data. */
function contradiction(asked: Format | undefined, start: string, mediaType: string): Format | undefined {
  if (asked === undefined || asked === 'text' || asked === 'binary') return undefined
  const begins = formatOfStart(start)
  if (begins === 'html') return begins
  // Scripts send CSV as text/html too, but its first line has no tags.
  if (asked === 'csv' && mediaType === 'text/html' && /^\s*[^\n]*<(\/[a-z]\w*|br ?\/?)>/i.test(start)) return 'html'
  if (begins === 'xml') return asked === 'csv' ? begins : undefined
  return asked === 'json' || asked === 'ndjson' ? undefined : begins
}

const SIGN_IN = /<input\s[^<>]{0,500}type=["']?password|<(title|h1)[^<>]{0,200}>[^<]{0,200}\b(sign|log)[ -]?(in|on)\b/i

/** A maintenance page may pass, and is asked for again. A sign-in page will not. */
function unexpected(found: Format, asked: Format, start: string): InletError {
  const [is, fix] =
    found === 'html'
      ? [
          'an HTML page',
          'Check that "url" and "path" name the API and not its web site, and that "auth" is set: this may be a sign-in page. To read a web page, set format: html.',
        ]
      : [found.toUpperCase(), 'See what the API says in it, and check "format".']
  const code = found === 'html' && SIGN_IN.test(start) ? 'auth' : 'unreadable'
  return new InletError({ code, message: `The response is ${is}, not ${asked.toUpperCase()}.`, fix })
}
