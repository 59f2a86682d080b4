import { IRREGULAR, KIND_BITS, Kind, Slot } from '../../json/scan'
import { Span, type Tape } from '../../json/tape'
import type { ColumnType } from '../../model/schema/table'
import type { Column, Row } from './columns'
import { type Field, UNPLACED } from './field'
import { hashOf, Spelling } from './spelling'
import { temporalTypeOf } from './temporal'
import { typeOf, widen } from './types'
import { isUsualInstant } from './usual-instant'

const MOST_SPELLINGS = 40_000

/**
 * Makes the row of a record that holds nothing new, and leaves its cells in their bytes. It decides nothing: a new field,
 * a repeated key or a value that would widen its column sends the record to the layout's own rules.
 */
export class FamiliarRecords {
  private readonly root: Spelling
  private spellings = 0
  private objects = 0

  constructor(
    root: Field,
    private readonly columns: Column[],
  ) {
    this.root = new Spelling(root, new Uint8Array())
  }

  /** False if the record is not familiar, and the row is then of no use. */
  fill(row: Row, { tape, token }: Span): boolean {
    return this.fillFrom(tape, token, this.root, row)
  }

  private fillFrom(tape: Tape, object: number, parent: Spelling, row: Row): boolean {
    const { tokens } = tape
    const visit = ++this.objects
    let previous: Spelling | undefined
    for (let token = object + Slot.size, end = tape.after(object); token < end; token = tape.after(token)) {
      const keyStart = tokens[token + Slot.keyStart] as number
      const keyEnd = tokens[token + Slot.keyEnd] as number
      let spelling = previous ? previous.successor : parent.first
      if (!spelling?.isAt(tape, keyStart, keyEnd)) {
        spelling = this.lookUp(parent, tape, token, keyStart, keyEnd)
        if (!spelling) return false
        if (previous) previous.successor = spelling
        else parent.first = spelling
      }
      previous = spelling
      const { field } = spelling
      if (field.visit === visit) return false
      field.visit = visit

      const kind = (tokens[token] as number) & KIND_BITS
      if (kind === Kind.object && !field.isWhole) {
        if (!this.fillFrom(tape, token, spelling, row)) return false
      } else if (field.column === UNPLACED) {
        if (kind !== Kind.null) return false
      } else if (row[field.column] === undefined) {
        const cell = kind === Kind.null ? null : this.cellOf(tape, token, field)
        if (cell === undefined) return false
        row[field.column] = cell
      }
    }
    return true
  }

  private lookUp(parent: Spelling, tape: Tape, token: number, start: number, end: number): Spelling | undefined {
    const hash = hashOf(tape, start, end)
    const known = parent.inside.get(hash)
    if (known) return known.isAt(tape, start, end) ? known : undefined
    const field = this.spellings < MOST_SPELLINGS && parent.field.children?.get(tape.keyAt(token))
    if (!field) return undefined
    const spelling = new Spelling(field, tape.bytes.subarray(start, end))
    parent.inside.set(hash, spelling)
    this.spellings++
    return spelling
  }

  /** Undefined if the value would change the type of its column. */
  private cellOf(tape: Tape, token: number, field: Field): Row[number] {
    const { type } = this.columns[field.column] as Column
    if (field.isWhole && type !== 'jsonb') return undefined
    const flags = tape.tokens[token] as number
    if (!(flags & IRREGULAR) && plainlyFits(type, flags & KIND_BITS, tape, token)) return new Span(tape, token)
    const value = tape.valueAt(token)
    return value !== null && widen(type, typeOf(value)) === type ? value : undefined
  }
}

function plainlyFits(type: ColumnType | null, kind: number, tape: Tape, token: number): boolean {
  if (type === 'text') return kind < Kind.array
  if (type === 'bigint') return kind === Kind.integer
  if (type === 'numeric') return kind === Kind.integer || kind === Kind.decimal
  if (type === 'boolean') return kind === Kind.boolean
  if (type === 'jsonb') return true
  if (kind !== Kind.string) return false
  const start = tape.startOf(token) + 1
  const end = tape.endOf(token) - 1
  if (type === 'timestamptz' && isUsualInstant(tape.bytes, start, end)) return true
  return temporalTypeOf(tape.bytes.toString('latin1', start, end)) === type
}
