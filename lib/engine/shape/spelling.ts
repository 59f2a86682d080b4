import type { Tape } from '../../json/tape'
import type { Field } from './field'

/** A field's key as the bytes of a response spell it. */
export class Spelling {
  /** The one that came after it last time, and the first inside it. */
  successor?: Spelling
  first?: Spelling
  /** By `hashOf`. */
  readonly inside = new Map<number, Spelling>()
  private readonly bytes: Uint8Array
  private readonly words: Int32Array

  constructor(
    readonly field: Field,
    key: Uint8Array,
  ) {
    this.bytes = Uint8Array.from(key)
    const view = new DataView(this.bytes.buffer)
    this.words = Int32Array.from({ length: key.length >> 2 }, (_, at) => view.getInt32(4 * at, true))
  }

  isAt(tape: Tape, start: number, end: number): boolean {
    const { words, bytes } = this
    if (end - start !== bytes.length) return false
    for (let at = 0; at < words.length; at++) if (tape.view.getInt32(start + 4 * at, true) !== words[at]) return false
    for (let at = 4 * words.length; at < bytes.length; at++) if (tape.bytes[start + at] !== bytes[at]) return false
    return true
  }
}

export function hashOf({ bytes }: Tape, start: number, end: number): number {
  let hash = 0
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 16_777_619)
  return hash >> 2
}
