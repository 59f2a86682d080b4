import { Exact } from '../../json/exact'
import { stringifyJson } from '../../json/stringify'
import type { Json, JsonObject } from '../../json/value'
import { InletError } from '../../model/errors'
import { suggest } from '../../model/nearest'
import type { ColumnType, TableConfig } from '../../model/schema/table'
import { pointerOf } from '../../model/syntax/path'
import { columnNameOf, EXTRA_COLUMN, freeName } from './names'
import { typeOf, widen } from './types'

export interface Column {
  name: string
  /** Where its values come from: a JSON Pointer into the record, or the name of a column that is not inferred. */
  field: string
  /** Null until it has had a value. */
  type: ColumnType | null
}

/** Cells by column index. A field that a record lacks is undefined. */
export type Row = (Json | undefined)[]

/** A node of the tree of all fields seen. */
class Field {
  column = UNPLACED
  children?: Map<string, Field>
  /** The child that followed this one last time. Records mostly keep their order, so this saves a look-up. */
  successor?: Field
  firstChild?: Field
  constructor(
    readonly key: string,
    readonly parent?: Field,
  ) {}

  get keys(): string[] {
    return this.parent ? [...this.parent.keys, this.key] : []
  }
}

const UNPLACED = -1
// Records keyed by ids have no end of field names. Past this many, new ones are not remembered.
const MOST_FIELDS = 20_000

/** The columns of one table, which grow and widen as records are turned into rows. */
export class Layout {
  readonly columns: Column[]
  private readonly root = new Field('')
  private fields = 0
  private readonly byField: Map<string, number>
  private readonly names: Set<string>
  private keyIndexes?: number[]
  private records = 0
  private unplaced: [Field, Json][] = []

  /** `known` are the columns of earlier runs, which keep their fields. `otherNames` are the table's other columns. */
  constructor(
    readonly table: TableConfig,
    readonly label: string,
    known: Column[] = [],
    otherNames: string[] = [],
  ) {
    this.columns = known.map((column) => ({ ...column }))
    this.byField = new Map(known.map(({ field }, index) => [field, index]))
    this.names = new Set([...known.map(({ name }) => name), ...otherNames])
  }

  shape(records: Json[]): Row[] {
    const rows: Row[] = []
    for (const record of records) {
      this.records++
      if (record === null) continue
      const row: Row = new Array(this.columns.length)
      const isPlain = typeof record !== 'object' || Array.isArray(record) || record instanceof Exact
      this.flatten(isPlain ? { value: record } : record, this.root, row)
      if (this.unplaced.length > 0) this.placeNewFields(row)
      this.checkKey(row, record)
      rows.push(row)
    }
    return rows
  }

  /** Gives a column to each field that never had a value. Until now it might have turned out to be an object. */
  finish(field = this.root): void {
    for (const child of field.children?.values() ?? []) {
      if (child.children) this.finish(child)
      else if (child.column === UNPLACED && !this.hasColumnsBelow(child)) child.column = this.columnFor(child)
    }
  }

  /** The indexes of the key's columns. A key may name a column, or the top-level field that fills it. */
  get key(): number[] {
    const indexOf = (name: string) => {
      const index = this.columns.findIndex((column) => column.name === name)
      return index >= 0 ? index : (this.byField.get(pointerOf([name])) ?? UNPLACED)
    }
    this.keyIndexes ??= this.table.key.map(indexOf)
    return this.keyIndexes
  }

  private flatten(object: JsonObject, parent: Field, row: Row): void {
    let previous: Field | undefined
    for (const key in object) {
      let field = previous ? previous.successor : parent.firstChild
      if (field?.key !== key) {
        field = this.childOf(parent, key)
        if (previous) previous.successor = field
        else parent.firstChild = field
      }
      previous = field
      const value = object[key] as Json
      if (typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Exact)) {
        this.flatten(value, field, row)
      } else if (field.column !== UNPLACED) this.put(row, field.column, value)
      else if (value !== null) this.unplaced.push([field, value])
    }
  }

  private put(row: Row, index: number, value: Json): void {
    const column = this.columns[index] as Column
    row[index] = value
    if (value === null || (column.type === 'text' && typeof value === 'string')) return
    const type = typeOf(value)
    if (type !== column.type) column.type = widen(column.type, type)
  }

  private childOf(parent: Field, key: string): Field {
    let field = parent.children?.get(key)
    if (field) return field
    field = new Field(key, parent)
    field.column = this.byField.get(pointerOf(field.keys)) ?? UNPLACED
    parent.children ??= new Map()
    if (this.fields++ < MOST_FIELDS) parent.children.set(key, field)
    return field
  }

  private placeNewFields(row: Row): void {
    const unplaced = this.unplaced
    this.unplaced = []
    // Of `userId` and `user_id`, the one that is spelled like the column gets it.
    const spelledRight = this.isFull
      ? []
      : unplaced.map(([field]) => field.keys).filter(([key, more]) => !more && key === columnNameOf([key ?? '']))
    const claimed = new Set(spelledRight.flat())
    let extra: JsonObject | undefined
    for (const [field, value] of unplaced) {
      field.column = this.columnFor(field, claimed)
      if (field.column === UNPLACED) extra = nest(extra, field.keys, value)
      else this.put(row, field.column, value)
    }
    if (extra) this.put(row, this.byField.get(EXTRA_COLUMN) ?? this.add(EXTRA_COLUMN, EXTRA_COLUMN), extra)
  }

  private get isFull(): boolean {
    return this.columns.length >= this.table.maxColumns
  }

  private columnFor(field: Field, claimed?: Set<string>): number {
    const isKey =
      this.key.includes(UNPLACED) &&
      this.table.key.some((name) => name === field.key || name === columnNameOf(field.keys))
    if (this.isFull && !isKey) return UNPLACED
    const { keys } = field
    const isTaken = (name: string) => this.names.has(name) || (claimed?.has(name) === true && keys.join('.') !== name)
    return this.add(freeName(columnNameOf(keys), isTaken), pointerOf(keys))
  }

  private hasColumnsBelow(field: Field): boolean {
    const prefix = `${pointerOf(field.keys)}/`
    return this.columns.some((column) => column.field.startsWith(prefix))
  }

  private add(name: string, field: string): number {
    this.names.add(name)
    this.byField.set(field, this.columns.length)
    this.keyIndexes = undefined
    return this.columns.push({ name, field, type: null }) - 1
  }

  private checkKey(row: Row, record: Json): void {
    const { key } = this
    for (let i = 0; i < key.length; i++) {
      if (row[key[i] as number] != null) continue
      const name = this.table.key[i] as string
      const unknown = key[i] === UNPLACED && this.records === 1
      throw new RecordError(
        `Record ${this.records} of ${this.label} has no value for its key "${name}"`,
        record,
        unknown ? `Check "key". ${suggest(name, [...this.names])}` : 'Choose a key that every record has.',
      )
    }
  }
}

function nest(object: JsonObject = Object.create(null), [key = '', ...rest]: string[], value: Json): JsonObject {
  object[key] = rest.length === 0 ? value : nest(object[key] as JsonObject | undefined, rest, value)
  return object
}

/** An error about one record. Whoever has the masker adds an excerpt of it. */
export class RecordError extends InletError {
  readonly record: string
  constructor(message: string, record: Json, fix: string) {
    super({ code: 'table', message, fix })
    this.record = stringifyJson(record)
  }
}
