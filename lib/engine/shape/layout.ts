import { Exact } from '../../json/exact'
import { parsed, spanOf } from '../../json/lazy'
import { isObject, type Json, type JsonObject } from '../../json/value'
import { suggest } from '../../model/nearest'
import { renamedFieldsOf } from '../../model/renames'
import type { TableConfig } from '../../model/schema/table'
import { ANY, parsePath, pointerOf, type Step } from '../../model/syntax/path'
import { type Column, Columns, type Row, valueIn } from './columns'
import { FamiliarRecords } from './familiar'
import { Field, UNPLACED } from './field'
import { EXTRA_COLUMN, freeName } from './names'
import { RecordError } from './record-error'

export interface Shaping {
  /** The cells that a record's row starts with: those of the columns that the source file defines. */
  startOf?(index: number): Row
  /** False if those are all. */
  infer?: boolean
  untyped?: boolean
}

// Records keyed by ids have no end of field names. Past this many, new ones are not remembered.
const MOST_FIELDS = 20_000
const WHOLE_RECORD = 'value'

/** Turns records into rows, adding a column for each new field. */
export class Layout extends Columns {
  /** How many rows it has shaped. */
  rows = 0
  private readonly root = new Field('')
  private readonly familiar = new FamiliarRecords(this.root, this.columns)
  private fields = 0
  private keyIndexes = { version: -1, indexes: [] as number[] }
  private records = 0
  private unplaced: [Field, Json][] = []
  private readonly wholePaths: Step[][] = []
  private untyped = false
  private earlierFields: string[][] = []
  /** In a patch, an object that is null is not absent: it empties the columns of its fields. */
  private readonly isPatched: boolean

  constructor(
    readonly table: TableConfig,
    readonly label: string,
    known: Column[] = [],
    otherNames: string[] = [],
  ) {
    super(known, otherNames, renamedFieldsOf(table))
    this.isPatched = table.write === 'patch'
  }

  /** What these paths match is kept as jsonb. Call it before any record is shaped. */
  keepWhole(paths: string[]): void {
    this.wholePaths.push(
      ...paths.map((path) => parsePath(path).steps ?? []).map((steps) => (steps.length > 0 ? steps : [WHOLE_RECORD])),
    )
    this.root.isWhole ||= paths.some((path) => parsePath(path).steps?.length === 0)
  }

  shape(records: Json[], { startOf, infer = true, untyped = false }: Shaping = {}): Row[] {
    const rows: Row[] = []
    this.untyped = untyped
    for (let index = 0; index < records.length; index++) {
      const record = records[index] as Json
      this.records++
      if (record === null) continue
      const start = startOf?.(index)
      start?.forEach(
        (cell, at) => void (cell != null && this.admit(this.columns[at] as Column, cell as NonNullable<Json>, untyped)),
      )
      const row = infer ? (this.familiarRowOf(record, start) ?? this.rowOf(parsed(record), start)) : (start ?? [])
      this.checkKey(row, record)
      rows.push(row)
    }
    this.rows += rows.length
    return rows
  }

  /** Gives a column to each field that never had a value. Until now it might have turned out to be an object. */
  finish(field = this.root): void {
    this.catchUp()
    for (const keys of this.earlierFields.splice(0)) keys.reduce((parent, key) => this.childOf(parent, key), this.root)
    for (const child of field.children?.values() ?? []) {
      if (child.children) this.finish(child)
      else if (child.column === UNPLACED && this.columnsBelow(child).length === 0) child.column = this.columnFor(child)
    }
  }

  /** The paths of the fields that have come with no value yet, which a checkpoint must not forget. */
  emptyFields(field = this.root): string[][] {
    const below = [...(field.children?.values() ?? [])].flatMap((child) =>
      child.children ? this.emptyFields(child) : child.column === UNPLACED ? [child.keys] : [],
    )
    return field === this.root ? [...this.earlierFields, ...below] : below
  }

  /** They are noted last, since `keepWhole` must come before any field. */
  noteFields(paths: string[][]): void {
    this.earlierFields = paths
  }

  /** The indexes of the key's columns. A key may name a column, or the top-level field that fills it. */
  get key(): number[] {
    const indexOf = (name: string) => {
      const index = this.indexOf(name)
      return index >= 0 ? index : (this.byField.get(pointerOf([name])) ?? UNPLACED)
    }
    if (this.keyIndexes.version !== this.version)
      this.keyIndexes = { version: this.version, indexes: this.table.key.map(indexOf) }
    return this.keyIndexes.indexes
  }

  private familiarRowOf(record: Json, start?: Row): Row | undefined {
    const span = spanOf(record)
    if (!span || this.root.isWhole || this.isPatched) return undefined
    const row: Row = new Array(this.columns.length)
    for (let at = 0; start && at < start.length; at++) row[at] = start[at]
    if (!this.familiar.fill(row, span)) return undefined
    for (const index of this.key) if (row[index] !== undefined) row[index] = valueIn(row[index])
    return row
  }

  private rowOf(record: Json, row: Row = new Array(this.columns.length)): Row {
    this.flatten(isObject(record) && !this.root.isWhole ? record : { [WHOLE_RECORD]: record }, this.root, row)
    if (this.unplaced.length > 0) this.placeNewFields(row)
    return row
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
      if (
        typeof value === 'object' &&
        value !== null &&
        !Array.isArray(value) &&
        !(value instanceof Exact) &&
        !field.isWhole
      ) {
        this.flatten(value, field, row)
      } else if (field.column !== UNPLACED) this.put(row, field.column, value, field.isWhole)
      else if (value !== null) this.unplaced.push([field, value])
      if (value === null && this.isPatched) for (const index of this.columnsBelow(field)) row[index] = null
    }
  }

  private put(row: Row, index: number, value: Json, isWhole = false): void {
    const column = this.columns[index] as Column
    if (column.declared && row[index] !== undefined) return
    row[index] = value
    if (value === null) return
    if (isWhole) column.type = 'jsonb'
    else this.admit(column, value, this.untyped)
  }

  private childOf(parent: Field, key: string): Field {
    let field = parent.children?.get(key)
    if (field) return field
    field = new Field(key, parent)
    const { keys } = field
    field.column = this.byField.get(pointerOf(keys)) ?? UNPLACED
    field.isWhole = this.wholePaths.some(
      (steps) => steps.length === keys.length && steps.every((step, at) => step === ANY || step === keys[at]),
    )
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
      : unplaced.map(([field]) => field.keys).filter(([key, more]) => !more && key === this.nameFor([key ?? '']))
    const claimed = new Set(spelledRight.flat())
    let extra: JsonObject | undefined
    for (const [field, value] of unplaced) {
      field.column = this.columnFor(field, claimed)
      if (field.column === UNPLACED) extra = nest(extra, field.keys, value)
      else this.put(row, field.column, value, field.isWhole)
    }
    if (extra) this.put(row, this.byField.get(EXTRA_COLUMN) ?? this.add(EXTRA_COLUMN, EXTRA_COLUMN), extra)
  }

  private get isFull(): boolean {
    return this.columns.length >= this.table.maxColumns
  }

  private columnFor(field: Field, claimed?: Set<string>): number {
    const isKey =
      this.key.includes(UNPLACED) &&
      this.table.key.some((name) => name === field.key || name === this.nameFor(field.keys))
    if (this.isFull && !isKey) return UNPLACED
    const { keys } = field
    const wanted = this.nameFor(keys)
    const isClaimed = (name: string) => claimed?.has(name) === true && keys.join('.') !== name
    const isTaken = (name: string) =>
      this.names.has(name) || (this.isPromised(name) ? this.renamed.get(pointerOf(keys)) !== name : isClaimed(name))
    return this.add(freeName(wanted, isTaken), pointerOf(keys))
  }

  private columnsBelow(field: Field): number[] {
    const prefix = `${pointerOf(field.keys)}/`
    return this.columns.flatMap((column, index) => (column.field.startsWith(prefix) ? [index] : []))
  }

  protected checkKey(row: Row, record: Json): void {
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
