import type { Body } from '../http/body'
import { checkRecordSize, limits } from './limits'
import { malformed } from './reader'

const QUOTE = 34
const COMMA = 44
const OPEN_ARRAY = 91
const BACKSLASH = 92
const CLOSE_ARRAY = 93
const OPEN_OBJECT = 123
const CLOSE_OBJECT = 125

/**
 * The long arrays at one depth of a JSON text, found without parsing it. Each is a list of offsets: its opening bracket,
 * a comma between items about once a batch, and its closing bracket.
 */
export async function findLongArrays(body: Body, depth: number): Promise<number[][]> {
  const scanner = new Scanner(depth)
  for await (const chunk of body.chunks()) scanner.scan(chunk)
  if (scanner.depth !== 0 || scanner.isInString) throw malformed('JSON', 'it ends too soon')
  return scanner.arrays
}

class Scanner {
  readonly arrays: number[][] = []
  depth = 0
  isInString = false
  private offset = 0
  /** 1 if the last chunk ended in a backslash. */
  private skip = 0
  private cuts?: number[]
  private lastCut = 0

  constructor(private readonly wanted: number) {}

  scan(bytes: Buffer): void {
    const { wanted, offset } = this
    const { length } = bytes
    let { depth, isInString, skip: at } = this
    while (at < length) {
      if (isInString) {
        while (at < length) {
          const byte = bytes[at++]
          if (byte === BACKSLASH) at++
          else if (byte === QUOTE) {
            isInString = false
            break
          }
        }
        continue
      }
      const byte = bytes[at++]
      if (byte === QUOTE) isInString = true
      else if (byte === COMMA) {
        if (depth === wanted + 1 && offset + at - this.lastCut > limits.batch) this.cut(offset + at - 1)
      } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
        if (depth++ === wanted) this.open(byte === OPEN_ARRAY, offset + at - 1)
      } else if ((byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) && --depth === wanted) {
        this.close(byte === CLOSE_ARRAY, offset + at - 1)
      }
    }
    Object.assign(this, { depth, isInString, skip: at - length, offset: offset + length })
  }

  private open(isArray: boolean, at: number): void {
    this.cuts = isArray ? [] : undefined
    this.lastCut = at
    this.cut(at)
  }

  private cut(at: number): void {
    if (this.cuts) checkRecordSize(at - this.lastCut - limits.batch)
    this.cuts?.push(at)
    this.lastCut = at
  }

  private close(isArray: boolean, at: number): void {
    this.cut(at)
    if (this.cuts && !isArray) throw malformed('JSON', `a list is closed by "}" at byte ${at}`)
    if (this.cuts && this.cuts.length > 2) this.arrays.push(this.cuts)
    this.cuts = undefined
  }
}
