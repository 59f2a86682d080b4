import { numberFromText } from './exact'
import { parseJson } from './parse'
import { ESCAPED, ESCAPED_KEY, KIND_BITS, Kind, Slot } from './scan'
import type { Json } from './value'

export const NO_TOKEN = -1

/** Scanned JSON: its bytes, and a token for each value. */
export class Tape {
  readonly view: DataView
  /** One character a byte, so that its offsets are the tokens'. Only its ASCII reads right. */
  readonly ascii: string

  constructor(
    readonly bytes: Buffer,
    readonly tokens: Int32Array,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    this.ascii = bytes.toString('latin1')
  }

  kindOf(token: number): number {
    return (this.tokens[token] as number) & KIND_BITS
  }

  startOf(token: number): number {
    return this.tokens[token + Slot.start] as number
  }

  endOf(token: number): number {
    return this.tokens[token + Slot.end] as number
  }

  /** The token after this one and all that is in it. What is in it begins at `token + Slot.size`. */
  after(token: number): number {
    return this.tokens[token + Slot.next] as number
  }

  valueAt(token: number): Json {
    const kind = this.kindOf(token)
    const start = this.startOf(token)
    const end = this.endOf(token)
    if (kind === Kind.integer || kind === Kind.decimal) return numberFromText(this.ascii.slice(start, end))
    if (kind === Kind.null) return null
    if (kind === Kind.string) return this.stringAt(start + 1, end - 1, (this.tokens[token] as number) & ESCAPED)
    return kind === Kind.boolean ? end - start === 'true'.length : parseJson(this.bytes.toString('utf8', start, end))
  }

  keyAt(token: number): string {
    const { tokens } = this
    const isEscaped = (tokens[token] as number) & ESCAPED_KEY
    return this.stringAt(tokens[token + Slot.keyStart] as number, tokens[token + Slot.keyEnd] as number, isEscaped)
  }

  /** Of an object's members with this key, the last, as in JSON.parse. */
  memberOf(object: number, key: string): number {
    const { tokens, ascii } = this
    const isAscii = !/[^ -~]/.test(key)
    let found = NO_TOKEN
    for (let token = object + Slot.size, end = this.after(object); token < end; token = this.after(token)) {
      const start = tokens[token + Slot.keyStart] as number
      const matches =
        isAscii && !((tokens[token] as number) & ESCAPED_KEY)
          ? (tokens[token + Slot.keyEnd] as number) - start === key.length && ascii.startsWith(key, start)
          : this.keyAt(token) === key
      if (matches) found = token
    }
    return found
  }

  private stringAt(start: number, end: number, isEscaped: number): string {
    return isEscaped
      ? JSON.parse(this.bytes.toString('utf8', start - 1, end + 1))
      : this.bytes.toString('utf8', start, end)
  }
}

/** A value that is left in its bytes. */
export class Span {
  constructor(
    readonly tape: Tape,
    readonly token: number,
  ) {}

  get bytes(): Buffer {
    return this.tape.bytes.subarray(this.tape.startOf(this.token), this.tape.endOf(this.token))
  }

  get value(): Json {
    return this.tape.valueAt(this.token)
  }
}
