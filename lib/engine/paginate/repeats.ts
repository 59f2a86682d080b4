import { createHash } from 'node:crypto'
import { stringifyJson } from '../../json/stringify'
import { fieldOf, isEqual, isObject, type Json } from '../../json/value'
import type { Position } from './paginator'

const SAMPLED_RECORDS = 12

/** Remembers the pages of one walk, at a few bytes each, to notice when the API goes round in circles. */
export class Repeats {
  private previous: Json[] = []
  private previousPrint = ''
  private previousPosition = ''
  private readonly prints = new Set<string>()
  private readonly positions = new Set<string>()

  /** Whether a page's records are the previous page's, an earlier one's, or neither. */
  compare(records: Json[]): 'previous' | 'earlier' | 'new' {
    if (records.length === 0) return 'new'
    const print = fingerprint(records)
    if (print === this.previousPrint) return isEqual(records, this.previous) ? 'previous' : 'new'
    if (this.prints.has(print)) return 'earlier'
    this.prints.add(print)
    this.previousPrint = print
    return 'new'
  }

  /** How many of a page's first records were on the previous page too. Then this page becomes the previous one. */
  overlapWith(records: Json[]): number {
    const { previous } = this
    if (records.length === 0) return 0
    this.previous = records
    const start = previous.findLastIndex((record) => isSameRecord(record, records[0]))
    if (start < 0) return 0
    let shared = 1
    while (
      shared < records.length &&
      previous.slice(start + 1, start + shared + 20).some((record) => isSameRecord(record, records[shared]))
    )
      shared++
    return shared
  }

  /** Whether the walk has been at this position before and left it. Staying put is how a scroll works. */
  returnsTo(position: Position): boolean {
    const key = hash(stringifyJson(position.value))
    const returns = key !== this.previousPosition && this.positions.has(key)
    this.positions.add(key)
    this.previousPosition = key
    return returns
  }
}

/** Bare values repeat by nature, so only objects are taken for the same record. */
function isSameRecord(a: Json | undefined, b: Json | undefined): boolean {
  return isObject(a) && isEqual(fieldOf(a, 'id'), fieldOf(b, 'id')) && isEqual(a, b)
}

function fingerprint(records: Json[]): string {
  const stride = Math.ceil(records.length / SAMPLED_RECORDS)
  const sample = records.filter((_, index) => index % stride === 0)
  return hash(stringifyJson([records.length, sample, records.at(-1) ?? null]))
}

function hash(text: string): string {
  return createHash('sha1').update(text).digest('base64')
}
