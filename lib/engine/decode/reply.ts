import { STATUS_CODES } from 'node:http'
import type { Json, JsonObject } from '../../json/value'
import { type ErrorCode, InletError } from '../../model/errors'
import { hrefOf } from '../http/address'
import { type HttpResponse, headerOf, isSuccess, mediaTypeOf } from '../http/message'
import type { Masker } from '../masker'
import { select } from '../select/select'
import { asFault, Content } from './content'
import { fileNameOf } from './detect'
import { type Document, documentOf, type Reading } from './reader'
import { ResponseError } from './response-error'
import { type Part, unpack } from './unpack'

/** A response and its body, which is parsed when it is first needed. One that does not parse reads as text. */
export class Reply {
  readonly status: number
  /** Set when a rule takes this reply as "nothing here". */
  isIgnored = false
  /** The further files of a zip. */
  private others: Part[] = []
  private reading: Reading = {}

  /** Reads the body as JSON. `Reply.open` reads any format. */
  constructor(
    readonly response: HttpResponse,
    readonly masker: Masker,
    readonly content = new Content(response, { name: '', body: response.body }, {}),
  ) {
    this.status = response.status
  }

  static async open(response: HttpResponse, masker: Masker, reading: Reading): Promise<Reply> {
    const own = { name: fileNameOf(response), body: response.body }
    const parts = reading.format === 'binary' ? [] : await unpack(own, reading).catch(asFault)
    const [first = own, ...others] = parts instanceof InletError ? [] : parts
    const content = new Content(response, first, reading)
    if (parts instanceof InletError) content.refusal = parts
    else await content.open()
    return Object.assign(new Reply(response, masker, content), { others, reading })
  }

  get hasSeveralFiles(): boolean {
    return this.others.length > 0
  }

  /** A reply for each file of a zip, starting with this one. */
  async *files(): AsyncIterable<Reply> {
    const { response, masker, reading } = this
    yield this
    for (const part of this.others) yield new Reply(response, masker, await new Content(response, part, reading).open())
  }

  get unreadable(): InletError | undefined {
    if (this.hasNoContent) return undefined
    const fault = this.content.refusal ?? this.content.document
    return fault instanceof InletError ? this.explain(fault) : undefined
  }

  get hasNoContent(): boolean {
    return this.status === 204 || this.status === 205 || this.response.request.method === 'HEAD'
  }

  /** Undefined when there is no body. */
  get document(): Document | undefined {
    if (this.hasNoContent) return undefined
    const { document, source } = this.content
    if (!(document instanceof InletError)) return document
    // Read as a piece of text, a body that is only too large would make conditions quietly false.
    if (document.code === 'limit' && isSuccess(this.status)) throw this.explain(document)
    return documentOf(source.glimpse())
  }

  get body(): Json | undefined {
    return this.document?.body
  }

  /** The body, perhaps less its records. It is cheap even where the body is huge. */
  get envelope(): Json | undefined {
    return this.document?.envelope
  }

  /** Whether its values are all text, as in CSV and XML, so that types are inferred from the text. */
  get untyped(): boolean {
    return this.content.reader.untyped === true
  }

  get text(): string {
    return this.content.source.text
  }

  header(name: string): string | undefined {
    return headerOf(this.response.headers, name)
  }

  select(path: string): Json | undefined {
    return this.document?.select(path)
  }

  /** A path into one of this reply's records. `original` is that record before any field was dropped. */
  pick(record: Json, path: string, original = record): Json | undefined {
    const { pick } = this.content.reader
    return pick ? pick(record, path, original) : select(record, path)
  }

  /** What expressions see as `response`. */
  get forScope(): JsonObject {
    const reply = this
    return {
      status: this.status,
      get headers() {
        return Object.fromEntries(Object.keys(reply.response.headers).map((name) => [name, reply.header(name) ?? null]))
      },
      get body() {
        return reply.body ?? null
      },
      get text() {
        return reply.text
      },
    }
  }

  /** For the answer to a sign-in: if it is not what was expected, the error must still not show its tokens. */
  hideTokens(): void {
    const fields = /(?:token|secret|key|session|jwt|ticket|sid)\w*["']?\s*[:=>]\s*["']?([^"'<&\s,{}]{6,})/gi
    for (const [, value = ''] of this.content.source.glimpse().matchAll(fields))
      if (isSuccess(this.status) && !/^bearer$/i.test(value)) this.masker.add(value)
  }

  /** An error that says what is wrong, then which response it was and how that began. */
  failure(code: ErrorCode, cause: string, fix: string): InletError {
    const { request, headers, body } = this.response
    const { part, source } = this.content
    const status = `${this.status} ${STATUS_CODES[this.status] ?? ''}`.trim()
    const url = this.masker.excerpt(hrefOf(request.address))
    const start = source.glimpse()
    const excerpt = start.includes('\0') ? '(not text)' : this.masker.excerpt(start) || '(no body)'
    const type = (mediaTypeOf(headers) || 'no content type') + (source.body === body ? '' : `, ${part.name} unpacked`)
    const message = `${cause}\n${request.method} ${url} answered ${status} (${type}): ${excerpt}`
    return new ResponseError({ code, message, fix }, this.status)
  }

  /** A reader's error, with the response that it is about. */
  explain(error: unknown): InletError {
    const { code, message, fix } = asFault(error)
    return this.failure(code, message, fix ?? '')
  }
}
