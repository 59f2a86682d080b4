import type { Row } from '../engine/shape/columns'
import { numberTypeOf } from '../engine/shape/types'
import { Kind } from '../json/scan'
import { type Spelling, stringifyJson } from '../json/stringify'
import { Span } from '../json/tape'

const TAB = 9
const NEWLINE = 10
const RETURN = 13
const BACKSLASH = 92
const ESCAPE_LETTERS = { [TAB]: 116, [NEWLINE]: 110, [RETURN]: 114, [BACKSLASH]: BACKSLASH } as Record<number, number>
const REPLACEMENT = 0xfffd
const UNSTORABLE = /[\0\p{Surrogate}]/gu
const NEEDS_CARE = /[\0\t\n\r\\\ud800-\udfff]/
// Below this, a loop is quicker than a call into Node.
const LONG_TEXT = 96

/** Writes rows in COPY's text format, straight into bytes. */
export class CopyWriter {
  /** How many characters Postgres could not have stored. */
  replaced = 0
  length = 0
  private bytes: Buffer = Buffer.allocUnsafe(64 * 1024)
  private view = viewOf(this.bytes)
  private spare?: Buffer
  /** Where each cell of the current row ends. */
  private ends = new Int32Array(0)

  private readonly storable: Spelling = {
    string: (text) =>
      JSON.stringify(
        text.isWellFormed() && !text.includes('\0')
          ? text
          : text.replace(UNSTORABLE, () => {
              this.replaced++
              return '\ufffd'
            }),
      ),
    exact: ({ text }) => (numberTypeOf(text) === 'text' ? `"${text}"` : text),
  }

  /** `asJson` says which cells go to a jsonb column. The row's number comes first, and the cells of `twins` again at the end. */
  row(number: number, cells: Row, asJson: boolean[], twins: number[]): void {
    this.text(String(number))
    if (this.ends.length <= asJson.length) this.ends = new Int32Array(2 * asJson.length + 1)
    const { ends } = this
    ends[0] = this.length
    for (let i = 0; i < asJson.length; i++) {
      const cell = cells[i]
      this.reserve(3)
      this.bytes[this.length++] = TAB
      if (cell == null) {
        this.bytes[this.length++] = BACKSLASH
        this.bytes[this.length++] = 78
      } else if (cell instanceof Span) this.span(cell, asJson[i] as boolean)
      else if (asJson[i]) this.text(stringifyJson(cell, this.storable))
      else this.text(typeof cell === 'string' ? cell : String(cell))
      ends[i + 1] = this.length
    }
    for (const index of twins) {
      const from = ends[index] as number
      const end = ends[index + 1] as number
      this.reserve(end - from)
      this.copy(this.bytes, this.view, from, end)
    }
    this.reserve(1)
    this.bytes[this.length++] = NEWLINE
  }

  /** The rows written so far. They stay valid until the next call but one, because two buffers take turns. */
  take(): Buffer {
    const full = this.bytes
    const rows = full.subarray(0, this.length)
    this.bytes = this.spare ?? Buffer.allocUnsafe(full.length)
    this.view = viewOf(this.bytes)
    this.spare = full
    this.length = 0
    return rows
  }

  private reserve(more: number): void {
    if (this.length + more > this.bytes.length) this.grow(more)
  }

  private grow(more: number): void {
    const larger = Buffer.allocUnsafe(Math.max(this.length + more, this.bytes.length * 2))
    this.bytes.copy(larger, 0, 0, this.length)
    this.bytes = larger
    this.view = viewOf(larger)
  }

  /** Between its quotes, a JSON string with no \u in it means the same to COPY, escapes and all. */
  private span({ tape, token }: Span, asJson: boolean): void {
    const quote = !asJson && tape.kindOf(token) === Kind.string ? 1 : 0
    const end = tape.endOf(token) - quote
    let from = tape.startOf(token) + quote
    this.reserve(2 * (end - from))
    if (!asJson) return void this.copy(tape.bytes, tape.view, from, end)
    const { bytes } = this
    let at = this.length
    for (; from < end; from++) {
      const byte = tape.bytes[from] as number
      if (byte === BACKSLASH) bytes[at++] = BACKSLASH
      // Tabs and line breaks can only stand between values.
      if (byte > RETURN) bytes[at++] = byte
    }
    this.length = at
  }

  private copy(source: Buffer, words: DataView, start: number, end: number): void {
    const { bytes, view } = this
    const shift = this.length - start
    this.length = end + shift
    if (end - start > LONG_TEXT) source.copy(bytes, start + shift, start, end)
    else if (end - start < 4) for (let at = start; at < end; at++) bytes[at + shift] = source[at] as number
    else {
      // The last word may overlap the one before.
      for (let at = start; at < end - 4; at += 4) view.setInt32(at + shift, words.getInt32(at, true), true)
      view.setInt32(end - 4 + shift, words.getInt32(end - 4, true), true)
    }
  }

  private text(text: string): void {
    const count = text.length
    this.reserve(count * 3)
    const { bytes } = this
    if (count > LONG_TEXT && !NEEDS_CARE.test(text)) {
      this.length += bytes.write(text, this.length)
      return
    }
    let at = this.length
    for (let i = 0; i < count; i++) {
      let code = text.charCodeAt(i)
      if (code > RETURN && code < 0x80 && code !== BACKSLASH) {
        bytes[at++] = code
        continue
      }
      if (code >= 0xd800) code = text.codePointAt(i) as number
      if (code === 0 || (code >= 0xd800 && code <= 0xdfff)) {
        code = REPLACEMENT
        this.replaced++
      }
      if (code < 0x80) {
        const letter = ESCAPE_LETTERS[code]
        if (letter) bytes[at++] = BACKSLASH
        bytes[at++] = letter ?? code
        continue
      }
      if (code < 0x800) bytes[at++] = 0xc0 | (code >> 6)
      else {
        if (code < 0x10000) bytes[at++] = 0xe0 | (code >> 12)
        else {
          bytes[at++] = 0xf0 | (code >> 18)
          bytes[at++] = 0x80 | ((code >> 12) & 0x3f)
          i++
        }
        bytes[at++] = 0x80 | ((code >> 6) & 0x3f)
      }
      bytes[at++] = 0x80 | (code & 0x3f)
    }
    this.length = at
  }
}

function viewOf({ buffer, byteOffset, length }: Buffer): DataView {
  return new DataView(buffer, byteOffset, length)
}
