import { digestOfList } from '../../json/digest-list'
import { stringifyJson } from '../../json/stringify'
import { isEqual, type Json } from '../../json/value'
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
    const { previous } = this
    this.previous = records
    // Most walks have one page, which nothing is ever compared with.
    if (previous.length === 0) return 'new'
    if (this.prints.size === 0) this.remember(fingerprint(previous))
    const print = fingerprint(records)
    if (print === this.previousPrint) return isEqual(records, previous) ? 'previous' : 'new'
    if (this.prints.has(print)) return 'earlier'
    this.remember(print)
    return 'new'
  }

  private remember(print: string): void {
    this.prints.add(print)
    this.previousPrint = print
  }

  /** Whether the walk has been at this position before and left it. Staying put is how a scroll works. */
  returnsTo(position: Position): boolean {
    const text = stringifyJson(position.value)
    const key = text.length > 30 ? digestOfList([text]) : text
    const returns = key !== this.previousPosition && this.positions.has(key)
    this.positions.add(key)
    this.previousPosition = key
    return returns
  }
}

function fingerprint(records: Json[]): string {
  const stride = Math.ceil(records.length / SAMPLED_RECORDS)
  const sample = records.filter((_, index) => index % stride === 0)
  return digestOfList([records.length, ...sample, records.at(-1) ?? null])
}
