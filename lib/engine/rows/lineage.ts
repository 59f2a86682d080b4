import type { Json } from '../../json/value'
import { parentColumnOf, type TablePlan } from '../../model/tables'
import { type Row, valueIn } from '../shape/columns'
import type { Layout } from '../shape/layout'
import { OWNER } from '../shape/own-columns'

/** A record's row, known once it has been shaped. Rows are shaped in order, so a parent's comes before its children's. */
export interface RowSlot {
  layout?: Layout
  row?: Row
  /** Its place among the table's staged rows, from 1. */
  number?: number
}

/** The cells that a row takes from its parent's row: the key, and any partition that it inherits. */
export class Lineage {
  private readonly keyColumns: number[]
  private readonly inherited: [own: number, name: string][]
  private readonly owner?: number

  constructor(
    { parent, partition, inheritsPartition }: TablePlan,
    private readonly layout: Layout,
  ) {
    this.inherited = inheritsPartition ? partition.map((name) => [layout.declare(name), name]) : []
    this.keyColumns = parent?.config.key.map((name) => layout.declare(parentColumnOf(name))) ?? []
    if (this.keyColumns.length > 0) this.owner = layout.declareHidden(OWNER, 'bigint')
  }

  get isEmpty(): boolean {
    return this.keyColumns.length + this.inherited.length === 0
  }

  keyOf({ layout, row }: RowSlot = {}): Json[] {
    if (!layout || !row) return []
    return this.keyColumns.map((own, at) => this.take(own, layout, layout.key[at] as number, row))
  }

  fill(cells: Row, parent: RowSlot = {}): void {
    const { layout, row, number } = parent
    if (!layout || !row) return
    for (const [at, value] of this.keyOf(parent).entries()) cells[this.keyColumns[at] as number] = value
    for (const [own, name] of this.inherited) cells[own] = this.take(own, layout, layout.indexOf(name), row)
    if (this.owner !== undefined) cells[this.owner] = number
  }

  private take(own: number, layout: Layout, column: number, row: Row): Json {
    this.layout.follow(own, layout, column)
    return valueIn(row[column])
  }
}
