import { isObject } from '../json/value'
import { InletError, toProblem } from '../model/errors'
import { type Form, formsOf, SHORT } from './secret-forms'

export const MASK = '••••••'
const EXCERPT_LENGTH = 300
const COMPUTED_KEPT = 300

/** Knows the secrets of one run, and takes them out of any text that leaves the engine, however they are encoded. */
export class Masker {
  private readonly secrets = new Map<string, Form[] | undefined>()
  private readonly computed: string[] = []
  private longestFirst?: Form[]

  add(secret: string): void {
    const text = secret.trim()
    if (!text || this.secrets.has(text)) return
    this.secrets.set(text, undefined)
    this.longestFirst = undefined
  }

  /**
   * What an expression made of a secret. That may differ for each request, so only the first and the latest are kept:
   * a preview sends fewer than that, and an error is about a recent one.
   */
  addComputed(secret: string): void {
    const text = secret.trim()
    if (this.secrets.has(text)) return
    this.add(text)
    if (this.computed.push(text) > 2 * COMPUTED_KEPT)
      this.secrets.delete(this.computed.splice(COMPUTED_KEPT, 1)[0] as string)
  }

  /** Whether a text that was computed from `input` holds a secret in a form that would not be found. */
  isDisguised(input: string, computed: string): boolean {
    return computed.length >= SHORT && this.secrets.has(input.trim()) && !computed.includes(input.trim())
  }

  get known(): string[] {
    return [...this.secrets.keys()]
  }

  mask(text: string): string {
    this.longestFirst ??= [...this.secrets]
      .sort(([a], [b]) => b.length - a.length)
      .flatMap(([secret, known]) => {
        const forms = known ?? formsOf(secret)
        this.secrets.set(secret, forms)
        return forms
      })
    return this.longestFirst.reduce((masked, form) => form.replaceIn(masked, MASK), text)
  }

  reveals(text: string): boolean {
    return this.mask(text) !== text
  }

  /** The start of a text on one line. It is masked before it is cut, so that no secret is cut in half and missed. */
  excerpt(text: string): string {
    const line = this.mask(text.slice(0, 50_000))
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
    return line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : line
  }

  maskError(error: unknown): InletError {
    const { code, message, fix, place } = toProblem(error)
    return new InletError({ code, message: this.mask(message), fix: fix && this.mask(fix), place })
  }

  /** Masks every string inside plain data. */
  maskAll<T>(value: T): T {
    if (typeof value === 'string') return this.mask(value) as T
    if (Array.isArray(value)) return value.map((item) => this.maskAll(item)) as T
    if (!isObject(value)) return value
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, this.maskAll(field)])) as T
  }
}
