import { STATUS_CODES } from 'node:http'
import { parseJson } from '../../json/parse'
import type { Json, JsonObject } from '../../json/value'
import { type ErrorCode, type InletError, messageOf } from '../../model/errors'
import { hrefOf } from '../http/address'
import { type HttpResponse, headerOf, isSuccess, mediaTypeOf } from '../http/message'
import type { Masker } from '../masker'
import { select } from '../select/select'
import { ResponseError } from './response-error'
import { charsetOf, decodeText } from './text'

/** A response with its body read. A body that does not parse is kept as text, since the rules may still want it. */
export class Reply {
  readonly status: number
  /** Undefined when there is no body. */
  readonly body: Json | undefined
  private readonly fault?: unknown
  /** Set when a rule takes this reply as "nothing here". */
  isIgnored = false
  /** Whether its values are all text, as in CSV and XML, so that types are inferred from the text. */
  readonly untyped: boolean = false

  constructor(
    readonly response: HttpResponse,
    private readonly masker: Masker,
  ) {
    this.status = response.status
    if (this.hasNoContent) return
    try {
      this.body = parseJson(this.text)
    } catch (error) {
      this.body = this.preview()
      this.fault = error
    }
  }

  get unreadable(): InletError | undefined {
    return this.fault ? this.explainUnreadable(this.fault) : undefined
  }

  get hasNoContent(): boolean {
    return this.status === 204 || this.status === 205 || this.response.request.method === 'HEAD'
  }

  get text(): string {
    return decodeText(this.response.body.bytes, charsetOf(this.response.headers))
  }

  header(name: string): string | undefined {
    return headerOf(this.response.headers, name)
  }

  select(path: string): Json | undefined {
    return select(this.body, path)
  }

  /** A path into one of this reply's records. */
  pick(record: Json, path: string): Json | undefined {
    return select(record, path)
  }

  /** What expressions see as `response`. */
  get forScope(): JsonObject {
    const headers = Object.fromEntries(
      Object.keys(this.response.headers).map((name) => [name, this.header(name) ?? null]),
    )
    const text = { get: () => this.text, enumerable: true }
    return Object.defineProperty({ status: this.status, headers, body: this.body ?? null }, 'text', text)
  }

  /** For the answer to a sign-in: if it is not what was expected, the error must still not show its tokens. */
  hideTokens(): void {
    const fields = /(?:token|secret|key|session|jwt|ticket|sid)\w*["']?\s*[:=>]\s*["']?([^"'<&\s,{}]{6,})/gi
    for (const [, value = ''] of this.preview().matchAll(fields))
      if (isSuccess(this.status) && !/^bearer$/i.test(value)) this.masker.add(value)
  }

  /** An error that says what is wrong, then which response it was and how that began. */
  failure(code: ErrorCode, cause: string, fix: string): InletError {
    const { request, headers } = this.response
    const status = `${this.status} ${STATUS_CODES[this.status] ?? ''}`.trim()
    const url = this.masker.excerpt(hrefOf(request.address))
    const excerpt = this.masker.excerpt(this.preview()) || '(no body)'
    const message = `${cause}\n${request.method} ${url} answered ${status} (${mediaTypeOf(headers) || 'no content type'}): ${excerpt}`
    return new ResponseError({ code, message, fix }, this.status)
  }

  private preview(): string {
    return this.response.body.bytes.toString('utf8', 0, 50_000)
  }

  private explainUnreadable(error: unknown): InletError {
    if (
      /^\s*<(!doctype html|html|head|body|h1)/i.test(this.preview()) ||
      mediaTypeOf(this.response.headers) === 'text/html'
    ) {
      const fix =
        'Check that "url" and "path" name the API and not its web site, and that "auth" is set: this may be a sign-in page.'
      return this.failure('unreadable', 'The response is an HTML page, not JSON.', fix)
    }
    // The parser's own message may quote part of a secret.
    const reason = messageOf(error).replace(/, \S*".*is not valid JSON$/s, '')
    const code = error instanceof RangeError ? 'limit' : 'unreadable'
    return this.failure(
      code,
      `The response is not valid JSON: ${reason}.`,
      'Check "path", and whether the API needs an Accept header.',
    )
  }
}
