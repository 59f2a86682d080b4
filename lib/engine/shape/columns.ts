import { Span } from '../../json/tape'
import type { Json } from '../../json/value'
import type { ColumnType } from '../../model/schema/table'
import { parsePath, pointerOf } from '../../model/syntax/path'
import { columnNameOf } from './column-name'
import { typeOf, typeOfText, widen } from './types'

export interface Column {
  name: string
  /** Where its values come from: a JSON Pointer into the record, or `=` and its name if the source file defines it. */
  field: string
  /** Null until it has had a value. */
  type: ColumnType | null
  /** Set in this run if the source file defines it: `typed` if that gives its type too. */
  declared?: 'named' | 'typed'
  /** Staged, but not published. */
  hidden?: boolean
}

/** Cells by column index. A field that a record lacks is undefined. Only a lazy record has spans, and never in its key. */
export type Row = (Json | Span | undefined)[]

/** The value of a cell. */
export function valueIn(cell: Row[number]): Json {
  return cell instanceof Span ? cell.value : (cell ?? null)
}

/** The columns of one table. They keep their place and their field for good, and only ever widen by themselves. */
export class Columns {
  readonly columns: Column[]
  protected readonly byField: Map<string, number>
  protected readonly names: Set<string>
  /** Counts changes to which column has which field. */
  protected version = 0
  private readonly followers = new Map<Column, Column>()

  /** `known` are the columns of earlier runs. `otherNames` are the table's other columns. `renamed` has names by field. */
  constructor(
    known: Column[],
    otherNames: string[],
    protected readonly renamed = new Map<string, string>(),
  ) {
    this.columns = known.map(({ name, field, type }) => ({ name, field, type }))
    this.byField = new Map(known.map(({ field }, index) => [field, index]))
    this.names = new Set([...known.map(({ name }) => name), ...otherNames])
  }

  /** A column that the source file names. If inference would give its path this very name, it takes that field's place. */
  declare(name: string, type?: ColumnType, path?: string): number {
    const { steps, many } = parsePath(path ?? '')
    const keys = many ? [] : (steps as string[])
    const field = keys.length > 0 && this.nameFor(keys) === name ? pointerOf(keys) : `=${name}`
    const known = this.indexOf(name)
    const index = known >= 0 ? known : this.add(name, field)
    const column = this.columns[index] as Column
    if (column.declared && !type) return index
    this.byField.delete(column.field)
    this.byField.set(field, index)
    this.version++
    Object.assign(column, { field, declared: type ? 'typed' : 'named', type: type ?? column.type })
    return index
  }

  declareHidden(name: string, type: ColumnType): number {
    const index = this.declare(name, type)
    ;(this.columns[index] as Column).hidden = true
    return index
  }

  get published(): Column[] {
    return this.columns.filter(({ hidden }) => !hidden)
  }

  indexOf(name: string): number {
    return this.columns.findIndex((column) => column.name === name)
  }

  /** Gives a column the type of another table's, so that the two can always be joined. */
  follow(index: number, other: Columns, otherIndex: number): void {
    const [column, leader] = [this.columns[index] as Column, other.columns[otherIndex] as Column]
    this.followers.set(column, leader)
    column.declared = 'typed'
    if (leader.type && leader.type !== column.type) column.type = widen(column.type, leader.type)
  }

  protected nameFor(keys: string[]): string {
    return this.renamed.get(pointerOf(keys)) ?? columnNameOf(keys)
  }

  /** Whether a name is kept for a field that is renamed to it. */
  protected isPromised(name: string): boolean {
    return [...this.renamed.values()].includes(name)
  }

  protected catchUp(): void {
    for (const [column, { type }] of this.followers) if (type) column.type = widen(column.type, type)
  }

  protected add(name: string, field: string): number {
    this.names.add(name)
    this.byField.set(field, this.columns.length)
    this.version++
    return this.columns.push({ name, field, type: null }) - 1
  }

  /** Widens a column to hold a value. With `untyped`, text may be a number or a flag. */
  admit(column: Column, value: NonNullable<Json>, untyped: boolean): void {
    const isText = typeof value === 'string'
    if ((isText && column.type === 'text') || column.declared === 'typed') return
    const type = isText && untyped ? typeOfText(value) : typeOf(value)
    if (type !== column.type) column.type = widen(column.type, type)
  }
}
