import type { Tape } from '../../json/tape'
import type { Field } from './field'

const QUOTE = Buffer.from('"')

/** A field's key as the bytes of a response spell it. */
export class Spelling {
  /** The one that came after it last time, and the first inside it. */
  successor?: Spelling
  first?: Spelling
  /** By `hashOf`. */
  readonly inside = new Map<number, Spelling>()
  private readonly length: number
  /** The key with its quotes, four bytes at a time. The last word may overlap the one before. */
  private readonly words: number[] = []
  private readonly lastWord: number

  constructor(
    readonly field: Field,
    key: Uint8Array,
  ) {
    const quoted = Buffer.concat([QUOTE, key, QUOTE])
    this.length = key.length
    for (let at = 0; at < quoted.length - 4; at += 4) this.words.push(quoted.readInt32LE(at))
    this.lastWord = key.length < 2 ? (key[0] ?? 0) : quoted.readInt32LE(quoted.length - 4)
  }

  isAt({ view, bytes }: Tape, start: number, end: number): boolean {
    const { words, length } = this
    if (end - start !== length) return false
    if (length < 2) return length === 0 || bytes[start] === this.lastWord
    for (let at = 0; at < words.length; at++) if (view.getInt32(start - 1 + 4 * at, true) !== words[at]) return false
    return view.getInt32(end - 3, true) === this.lastWord
  }
}

export function hashOf({ bytes }: Tape, start: number, end: number): number {
  let hash = 0
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 16_777_619)
  return hash >> 2
}
