import { numberFromText } from './exact'
import { parseJson } from './parse'
import { ESCAPED, ESCAPED_KEY, KIND_BITS, Kind, Slot } from './scan'
import type { Json } from './value'

export const NO_TOKEN = -1
const SAFE_DIGITS = 15
const [MINUS, ZERO] = [45, 48]

/** Scanned JSON: its bytes, and a token for each value. */
export class Tape {
  readonly view: DataView

  constructor(
    readonly bytes: Buffer,
    readonly tokens: Int32Array,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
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
    if (kind === Kind.integer && end - start <= SAFE_DIGITS && this.bytes[start] !== MINUS)
      return this.digitsAt(start, end)
    if (kind === Kind.integer || kind === Kind.decimal) return numberFromText(this.bytes.toString('latin1', start, end))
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
    let found = NO_TOKEN
    for (let token = object + Slot.size, end = this.after(object); token < end; token = this.after(token))
      if (this.hasKey(token, key)) found = token
    return found
  }

  /** The number that these bytes spell, which must all be digits. */
  digitsAt(start: number, end: number): number {
    let number = 0
    for (let at = start; at < end; at++) number = number * 10 + (this.bytes[at] as number) - ZERO
    return number
  }

  private hasKey(token: number, key: string): boolean {
    const { tokens, bytes } = this
    if ((tokens[token] as number) & ESCAPED_KEY) return this.keyAt(token) === key
    const start = tokens[token + Slot.keyStart] as number
    for (let at = 0; at < key.length; at++) {
      const code = key.charCodeAt(at)
      if (code > 127) return this.keyAt(token) === key
      if (bytes[start + at] !== code) return false
    }
    return start + key.length === tokens[token + Slot.keyEnd]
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
